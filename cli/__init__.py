"""The command line and the screens. `main` runs the program `dragonraid`."""

from .commands import main

__all__ = ["main"]
