"""Printing results and failures."""

import json
import sys
from typing import IO, Any

import click


class Failure(click.ClickException):
    """One sentence for standard error. Exit 1 is a failed check or game; 2 is a wrong call."""

    def __init__(self, message: str, exit_code: int = 2) -> None:
        super().__init__(message)
        self.exit_code = exit_code  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        say(self.message, err=True)


def say(text: str = "", *, err: bool = False) -> None:
    """Print one line, which may hold anybody's words."""
    from .text import clean

    print(clean(text), file=sys.stderr if err else sys.stdout, flush=True)


def emit(event: str, **keys: object) -> None:
    """Print one JSON object. It is ASCII, so no name in it can reach a terminal raw."""
    print(json.dumps({"event": event, **keys}), flush=True)
