"""The time that the honest person is due, counted apart from the seat's own clock."""

import math

import trio

from dragonraid.engine import Decide
from support.coalition.report import Harm


class Stopwatch:
    """A turn lasts from when the seat's log asks for a move until the seat has sent one."""

    def __init__(self, plan, report):
        self._place, self._clocks, self._report = plan.place, plan.terms.clocks, report
        self._bank = self._clocks.bank
        self._head, self._since = None, None

    def restart(self):
        """The program starts again. It has stored its bank in whole seconds."""
        self.stop()
        self._head, self._bank = None, math.floor(self._bank)

    def observe(self, table):
        """Follow the seat's log."""
        if table.head == self._head:
            return
        self.stop()
        step = table.state and table.state.step
        asked = isinstance(step, Decide) and table.dealer.seating[step.seat] == self._place
        self._head, self._since = table.head, trio.current_time() if asked else None

    def stop(self):
        if self._since is not None:
            self._bank -= min(self._bank, max(0, self._elapsed - self._clocks.move))
            self._since = None

    def check_default_move(self):
        """The seat has just played its default move for the person."""
        self._report.count("the seat's time ran out")
        allowed = self._clocks.move + self._bank
        if self._since is not None and self._elapsed < allowed - 0.5:
            self._report.find(Harm.CLOCK, f"after {self._elapsed:.1f} s of {allowed:.1f} s")
        self.stop()

    @property
    def _elapsed(self):
        return trio.current_time() - self._since
