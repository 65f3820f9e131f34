"""The unit M: the CPU time of one variable-base multiply by libsecp256k1."""

from collections.abc import Callable
from secrets import token_bytes
from statistics import fmean
from threading import Event, Thread
from time import thread_time
from typing import TypeVar

from btclib_secp256k1 import keys

T = TypeVar("T")


def cpu_time(work: Callable[[], object], times: int = 1) -> float:
    """In seconds, on average."""
    start = thread_time()
    for _ in range(times):
        work()
    return (thread_time() - start) / times


def multiply() -> float:
    """M just now, in seconds. A machine's speed drifts, so take it next to what it measures."""
    point, scalar = keys.pubkey_from_prvkey(token_bytes(32), compressed=False), token_bytes(32)
    return cpu_time(lambda: keys.pubkey_tweak_mul(point, scalar, compressed=False), 200)


def in_multiplies(work: Callable[[], object]) -> float:
    """For work of a moment."""
    before, spent, after = multiply(), cpu_time(work), multiply()
    return spent / fmean((before, after))


def with_multiply(work: Callable[[], T]) -> tuple[T, float]:
    """The result of long work, and the mean of M while it ran."""
    samples, done = [multiply()], Event()

    def sample() -> None:
        while not done.wait(0.25):
            samples.append(multiply())

    Thread(target=sample, daemon=True).start()
    try:
        return work(), fmean(samples)
    finally:
        done.set()
