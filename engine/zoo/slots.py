"""Indexes in a vector for names that no game lists beforehand."""

from functools import lru_cache
from random import Random


@lru_cache(maxsize=2**16)
def slot(name: str, size: int) -> int:
    """Below `size`, and unlike `hash` the same in every process and version of Python."""
    return int(Random(name).random() * size)
