"""This clock stands still while the process is asleep or stopped."""

import time
from collections.abc import Callable
from typing import Final

import trio

_TICK: Final = 0.5  # Seconds. A process that runs reads its clock at least this often.
_LONGEST_STEP: Final = 2 * _TICK


class AwakeClock(trio.abc.Clock):
    """Pass it to `trio.run`, and no deadline passes while the process sleeps or is stopped.

    A peer that was not running cannot know who was silent meanwhile, so that time must not count
    against anybody. Some systems' clocks count sleep and others do not. This one takes any long
    gap between two readings for sleep, which is right on both.
    """

    def __init__(self, system_time: Callable[[], float] = time.perf_counter) -> None:
        self._system_time = system_time
        self._last_reading = system_time()
        self._time = 0.0

    def start_clock(self) -> None:
        """There is nothing to start."""

    def current_time(self) -> float:
        reading = self._system_time()
        self._time += min(reading - self._last_reading, _LONGEST_STEP)
        self._last_reading = reading
        return self._time

    def deadline_to_sleep_time(self, deadline: float) -> float:
        return min(_TICK, deadline - self.current_time())
