"""Runs the benchmark's other processes, so that none outlives it or leaves it waiting."""

import sys
from collections.abc import Awaitable, Callable
from subprocess import CalledProcessError
from typing import Any, TypeVar

import trio

from ..system.output import Failure
from ..system.signals import until_signalled

T = TypeVar("T")


def supervise(task: Callable[[], Awaitable[T]]) -> T:
    """Run `task` on trio. A signal to stop cancels it, and then raises `KeyboardInterrupt`."""
    results: list[T] = []

    async def run() -> None:
        results.append(await task())

    trio.run(until_signalled, run)
    if not results:
        raise KeyboardInterrupt
    return results[0]


async def run_module(*arguments: str, **options: Any) -> bytes:
    """Run `python -m` with the options of `trio.run_process`. Raises `Failure` if it fails.

    The process has its own session, so Ctrl-C stops it only by cancelling this task.
    """
    command = [sys.executable, "-m", *arguments]
    try:
        finished = await trio.run_process(
            command, capture_stderr=True, start_new_session=True, **options
        )
    except CalledProcessError as error:
        failure = f"A process of the benchmark ended with {error.returncode}."
        raise Failure(failure, 1, error.stderr.decode(errors="replace")) from None
    output: bytes = finished.stdout
    return output
