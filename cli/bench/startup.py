"""How long the program takes to start: the elapsed seconds of one real process each."""

import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import BinaryIO, Final

from ..system.output import Failure

_PROGRAM: Final = (sys.executable, "-c", "from dragonraid.cli import main; main()")
"""This is what the installed command runs."""

_LAST_ITEM: Final = b"Quit"


def bare() -> float:
    """Time `python -c pass`."""
    return _run(sys.executable, "-c", "pass")


def help_page() -> float:
    """Time `dragonraid --help`."""
    return _run(*_PROGRAM, "--help")


def first_screen() -> float:
    """Time `dragonraid` on a pseudo-terminal, with an empty data folder, until the menu shows."""
    near, far = os.openpty()
    with TemporaryDirectory() as home, open(near, "rb", buffering=0) as screen:
        environment = os.environ | {"DRAGONRAID_HOME": home, "TERM": "xterm-256color"}
        start = perf_counter()
        with open(far, "wb") as terminal:
            menu = subprocess.Popen(
                _PROGRAM, stdin=terminal, stdout=terminal, stderr=terminal, env=environment
            )
        try:
            _wait_for_menu(screen)
            return perf_counter() - start
        finally:
            menu.kill()
            menu.wait()


def _wait_for_menu(screen: BinaryIO) -> None:
    drawn = b""
    with suppress(OSError):  # This is how Linux reports that the process has ended.
        while more := screen.read(4096):
            drawn += more
            if _LAST_ITEM in drawn:
                return
    raise Failure(f"The menu did not open: {drawn.decode(errors='replace').strip()[-200:]}")


def _run(*command: str) -> float:
    start = perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start
