"""The benchmarks behind `dragonraid bench`. `parts` lists them, and docs/speed.md explains them."""
