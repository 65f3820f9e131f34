"""A stopwatch counts the honest person's time independently of the seat's own clock."""

import math

import trio

from support.coalition.report import Harm


class Stopwatch:
    """It runs only while the person's screen asks them for a move."""

    def __init__(self, clocks, report):
        self._clocks, self._report = clocks, report
        self._bank = clocks.bank
        self._head, self._spent = None, 0
        self._running_since = None

    def see(self, head, *, asking):
        now = trio.current_time()
        if self._running_since is not None:
            self._spent += now - self._running_since
        if head != self._head:
            # The seat stores its bank in whole seconds.
            self._bank = max(0, math.floor(self._bank - max(0, self._spent - self._clocks.move)))
            self._head, self._spent = head, 0
        self._running_since = now if asking else None

    def check_default_move(self):
        """The seat has just played its default move for the person."""
        self._report.count("the seat's time ran out")
        self.see(self._head, asking=False)
        allowed = self._clocks.move + self._bank
        if self._spent < allowed - 0.5:
            self._report.find(Harm.CLOCK, f"after {self._spent:.1f} s of {allowed:.1f} s")
