"""The ledger, which records where every Soldier of an event came from and where it went."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto


class Flow(StrEnum):
    ISSUED = auto()
    CARRIED = auto()
    """The Soldiers were taken to a table, which changes no total."""
    RETIRED = auto()


@dataclass(frozen=True, slots=True)
class LedgerLine:
    stage: int
    """The latest stage that had been paired, or 0 before the first."""
    entrant: int | None
    flow: Flow
    soldiers: int
    reason: str


class Ledger:
    """Every Soldier that was issued is either retired or held by an entrant.

    >>> ledger = Ledger()
    >>> ledger.set(0, 100, "a starting Army")
    >>> ledger.set(1, 100, "a starting Army")
    >>> ledger.settle(1, {0: 150, 1: 40})
    >>> ledger.total(Flow.ISSUED), ledger.total(Flow.RETIRED), ledger.held.total()
    (200, 10, 190)
    """

    def __init__(self) -> None:
        self.stage = 0
        self.held: Counter[int] = Counter()
        self.lines: list[LedgerLine] = []

    def total(self, flow: Flow) -> int:
        return sum(line.soldiers for line in self.lines if line.flow is flow)

    def set(self, entrant: int, army: int, reason: str) -> None:
        change = army - self.held[entrant]
        self._write(entrant, Flow.ISSUED if change > 0 else Flow.RETIRED, abs(change), reason)
        self.held[entrant] = army

    def top_up(self, entrant: int, army: int, reason: str) -> None:
        self.set(entrant, max(army, self.held[entrant]), reason)

    def mean(self, entrants: Collection[int]) -> int:
        """Return the entrants' mean Army, rounded down. It is 0 if there are no entrants."""
        return sum(self.held[each] for each in entrants) // max(1, len(entrants))

    def scale(self, entrants: Collection[int], mean: int) -> None:
        """Shrink Armies in proportion. The largest remainders round up, and none falls below 1."""
        total, wanted = sum(self.held[each] for each in entrants), mean * len(entrants)
        if total <= wanted:
            return
        shares = {each: divmod(self.held[each] * wanted, total) for each in entrants}
        spare = wanted - sum(whole for whole, _ in shares.values())
        for rank, each in enumerate(sorted(shares, key=lambda each: -shares[each][1])):
            self.set(each, max(1, shares[each][0] + (rank < spare)), "scaled")

    def settle(self, table: int, ends: Mapping[int, int]) -> None:
        """Record the Armies with which players leave a table, and retire any other Soldiers."""
        for entrant in ends:
            self._write(entrant, Flow.CARRIED, self.held[entrant], f"to table {table}")
        left = sum(self.held[entrant] - end for entrant, end in ends.items())
        self._write(None, Flow.RETIRED, left, f"won by nobody at table {table}")
        for entrant, end in ends.items():
            self.held[entrant] = end

    def _write(self, entrant: int | None, flow: Flow, soldiers: int, reason: str) -> None:
        if soldiers:
            self.lines.append(LedgerLine(self.stage, entrant, flow, soldiers, reason))
