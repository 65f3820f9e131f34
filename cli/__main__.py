"""`python -m dragonraid.cli` runs the same command as `dragonraid`."""

from . import main

main()
