"""Time in which a process does not run counts for nothing."""

import time

import pytest
import trio

from dragonraid.p2p.net.awake import AwakeClock


def test_the_clock_keeps_pace_with_the_system_but_for_a_long_gap():
    readings = iter([100, 100.25, 100.5, 150.5, 150.75])
    clock = AwakeClock(lambda: next(readings))
    assert [clock.current_time() for _ in range(4)] == [0.25, 0.5, 1.5, 1.75]


def test_an_idle_process_wakes_often_enough_to_lose_no_time():
    now = 0.0
    clock = AwakeClock(lambda: now)
    while (nap := clock.deadline_to_sleep_time(60)) > 0:
        now += nap
    assert now == pytest.approx(60)


def test_no_deadline_passes_during_sleep():
    slept = 0

    async def sleep_through_a_deadline():
        nonlocal slept
        with trio.move_on_after(3600) as scope:
            slept = 86_400
            await trio.sleep(0.01)
        return scope.cancelled_caught

    clock = AwakeClock(lambda: time.perf_counter() + slept)
    assert not trio.run(sleep_through_a_deadline, clock=clock)
