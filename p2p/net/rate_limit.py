"""A rate limit keeps one peer from flooding the others."""

import math
from collections import deque


class RateLimit:
    """This allows a number of actions in any window of so many seconds.

    >>> limit = RateLimit(2, seconds=10)
    >>> [limit.allows(now) for now in (0, 1, 2, 10)]
    [True, True, False, True]
    """

    def __init__(self, number: int, seconds: float) -> None:
        self._times = deque([-math.inf] * number, maxlen=number)
        self._seconds = seconds

    def allows(self, now: float) -> bool:
        allowed = now - self._times[0] >= self._seconds
        if allowed:
            self._times.append(now)
        return allowed
