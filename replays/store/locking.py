"""Keeping a second process away from files that this one is writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked(path: Path, refusal: Exception) -> Iterator[None]:
    """Hold the lock file at `path`, or raise `refusal` at once if another process holds it."""
    try:
        lock = FileLock(path, blocking=False).acquire()
    except Timeout:
        raise refusal from None
    with lock:
        yield
