"""The tables of an event, and the contest in which a format has them played stage by stage."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from .ledger import Ledger
from .plan import Plan

T = TypeVar("T")
Stages = Generator[None, None, T]
"""A generator that yields each time it has paired a stage, and goes on once that is played."""


@dataclass(eq=False, slots=True)
class EventTable:
    """One table of an event. It is a bye if it has no more entrants than go through."""

    section: str
    entrants: tuple[int, ...]
    keep: int = 1
    """This many entrants go through to the next stage."""
    stage: int = 0
    number: int = 0
    """Tables are numbered from 1 through the whole event. A bye has the number 0."""
    starts: dict[int, int] = field(default_factory=dict)
    absent: set[int] = field(default_factory=set)
    game: bytes = b""
    keys: tuple[bytes, ...] = ()
    """The keys that the `present` entrants had when the game began."""
    head: bytes = b""
    places: dict[int, int] | None = None
    """It is None until the table is decided. It leaves out the absent and any who forfeited."""
    ends: dict[int, int] = field(default_factory=dict)
    corrected: bool = False

    @property
    def bye(self) -> bool:
        return len(self.entrants) <= self.keep

    @property
    def present(self) -> list[int]:
        return [each for each in self.entrants if each not in self.absent]

    def place(self, entrant: int) -> int:
        places = self.places or {}
        return places.get(entrant, len(places) + 1)

    def qualifiers(self) -> tuple[list[int], list[int]]:
        """Return who is through, the best first, and who is tied for the remaining places."""
        ranked = sorted(self.places or {}, key=self.place)
        places = list(map(self.place, ranked))
        if len(ranked) <= self.keep or places[self.keep - 1] < places[self.keep]:
            return ranked[: self.keep], []
        tied = [each for each in ranked if self.place(each) == places[self.keep]]
        return ranked[: ranked.index(tied[0])], tied

    def excuse(self, entrants: Iterable[int]) -> None:
        """Mark entrants as absent. If all the others go through, the table is decided unplayed."""
        self.absent.update(set(entrants).intersection(self.entrants))
        if len(self.present) <= self.keep:
            self.decide(dict.fromkeys(self.present, 1), {})

    def decide(self, ranks: Mapping[int, int], ends: Mapping[int, int]) -> None:
        self.places = {e: 1 + sum(r < rank for r in ranks.values()) for e, rank in ranks.items()}
        self.ends = self.starts | dict(ends)

    def correct(self, order: Sequence[int]) -> None:
        """Give the first places to `order`. The final Armies are handed out by the new places."""
        rest = sorted((each for each in self.entrants if each not in order), key=self.place)
        armies = sorted(self.ends.values(), reverse=True)
        ranks = {each: rank for rank, each in enumerate([*order, *rest])}
        ends = dict(zip(ranks, armies, strict=True)) if self.game else {}
        placed = {*order, *(self.places or ())}
        self.decide({each: rank for each, rank in ranks.items() if each in placed}, ends)
        self.corrected = True


class Contest:
    """The part of an event that a format works on: its seeds, stages, tables and Armies."""

    def __init__(self, plan: Plan, seeds: Sequence[int], gone: set[int]) -> None:
        """`gone` grows as entrants withdraw or are disqualified."""
        self.plan, self.army, self.seeds, self.gone = plan, plan.army, list(seeds), gone
        self.seed = {entrant: rank for rank, entrant in enumerate(seeds)}
        self.ledger = Ledger()
        self.stages: list[list[EventTable]] = []
        self.tables: list[EventTable] = []

    def staying(self, entrants: Iterable[int]) -> list[int]:
        return [each for each in entrants if each not in self.gone]

    def play(self, tables: list[EventTable]) -> Stages[None]:
        """Open a stage to which everyone brings the Army that they hold, and wait for it."""
        self.stages.append(tables)
        self.ledger.stage = len(self.stages)
        for table in tables:
            table.stage = len(self.stages)
            table.starts = {each: self.ledger.held[each] for each in table.entrants}
            if not table.bye:
                self.tables.append(table)
                table.number = len(self.tables)
            table.excuse(self.gone)
        yield
        for table in tables:
            if table.game:
                ends = {each: table.ends[each] for each in table.entrants}
                self.ledger.settle(table.number, ends)

    def play_level(self, tables: list[EventTable]) -> Stages[None]:
        """Play a stage with starting Armies, and then give everyone back what they had before."""
        before = {each: self.ledger.held[each] for table in tables for each in table.entrants}
        for each in (each for table in tables if not table.bye for each in table.entrants):
            self.ledger.set(each, self.army, "a level start")
        yield from self.play(tables)
        for each, army in before.items():
            self.ledger.set(each, army, "after a level table")
