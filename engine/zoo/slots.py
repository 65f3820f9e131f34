"""No game lists its words or features beforehand, so their names are hashed to indexes."""

from functools import lru_cache
from random import Random


@lru_cache(maxsize=2**16)
def slot(name: str, size: int) -> int:
    """Return an index below `size`. Unlike `hash`, it is the same in every process and Python."""
    return int(Random(name).random() * size)
