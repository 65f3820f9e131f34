"""The command line and the screens."""

from .commands import main

__all__ = ["main"]
