"""The benchmarks behind `dragonraid bench`. `rows` lists them, and docs/speed.md explains them."""
