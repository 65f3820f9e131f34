"""One peer's count of how long each player takes. Time is passed in, in seconds."""

import math
from collections.abc import Sequence

from ..protocol.stages import Deciding
from ..protocol.table import Table


class Clock:
    def __init__(self, table: Table, now: float) -> None:
        self.limits = table.charter.terms.clocks
        self.banks = [float(self.limits.bank)] * len(table.charter.players)
        self.since = now
        """When the present step began."""
        self._step = b""
        self._thinker: int | None = None
        self.observe(table, now)

    def observe(self, table: Table, now: float) -> None:
        """Start the next step's time, if the game has moved on."""
        step = next((chain.head for chain in table.chains if chain.owing), b"")
        if step == self._step:
            return
        if self._thinker is not None and self.limits.move:
            overrun = max(0, now - self.since - self.limits.move)
            self.banks[self._thinker] = max(0, self.banks[self._thinker] - overrun)
        stage = table.main.stage
        self._thinker = stage.player if isinstance(stage, Deciding) and step else None
        self._step, self.since = step, now

    def adopt(self, banks: Sequence[int], waited: int, now: float) -> None:
        """Take over the count of a peer that was there while this one was not."""
        self.banks = [min(own, other) for own, other in zip(self.banks, banks, strict=False)] + (
            self.banks[len(banks) :]
        )
        self.since = min(self.since, now - waited)
        if self._thinker is not None:  # Whatever that peer says, there is a moment to think.
            self.since += max(0, now + min(self.limits.move, self.limits.grace / 2) - self.flag)

    @property
    def flag(self) -> float:
        """When the deciding seat's program plays its default move."""
        if self._thinker is None:
            return self.since
        if not self.limits.move:
            return math.inf
        return self.since + self.limits.move + self.banks[self._thinker]

    def overdue(self, gone_since: float | None) -> float:
        """When a player whose entry is due may be timed out."""
        start = self.flag if gone_since is None else min(self.flag, max(self.since, gone_since))
        return start + self.limits.grace
