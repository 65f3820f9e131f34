"""The standard streams: whether they are a terminal, and reading a line."""

import sys
from typing import Final

_MAX_LINE: Final = 4096


def on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def read_line() -> str:
    """Return the next line of standard input, or an empty string at its end.

    It is unbuffered: the menu and a game can share a pipe, and a thread that is left inside a
    buffered read would abort Python's exit.
    """
    if sys.stdin is None:
        return ""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
        return pipe.readline(_MAX_LINE).decode("utf-8-sig", errors="replace")
