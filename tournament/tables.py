"""Tables and byes, and the contest of entrants from which a format makes them."""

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
    """A table; or a bye, if no more are in it than go through. Entrants are numbers from 0."""

    section: str
    entrants: tuple[int, ...]
    keep: int = 1
    """How many go through."""
    stage: int = 0
    number: int = 0
    """From 1 through the event. A bye has none."""
    starts: dict[int, int] = field(default_factory=dict)
    absent: set[int] = field(default_factory=set)
    game: bytes = b""
    keys: tuple[bytes, ...] = ()
    """Those of `present` when the game began."""
    head: bytes = b""
    places: dict[int, int] | None = None
    """Once it is decided: those of all who were neither absent nor made to forfeit."""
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
        """Those who are through, best first; and those who tie for the places that are left."""
        ranked = sorted(self.places or {}, key=self.place)
        places = list(map(self.place, ranked))
        if len(ranked) <= self.keep or places[self.keep - 1] < places[self.keep]:
            return ranked[: self.keep], []
        tied = [each for each in ranked if self.place(each) == places[self.keep]]
        return ranked[: ranked.index(tied[0])], tied

    def excuse(self, entrants: Iterable[int]) -> None:
        """Play without them; or not at all, if everyone who is left goes through."""
        self.absent.update(set(entrants).intersection(self.entrants))
        if len(self.present) <= self.keep:
            self.decide(dict.fromkeys(self.present, 1), {})

    def decide(self, ranks: Mapping[int, int], ends: Mapping[int, int]) -> None:
        self.places = {e: 1 + sum(r < rank for r in ranks.values()) for e, rank in ranks.items()}
        self.ends = self.starts | dict(ends)

    def correct(self, order: Sequence[int]) -> None:
        """The Armies that the table ended with follow the new places."""
        rest = sorted((each for each in self.entrants if each not in order), key=self.place)
        armies = sorted(self.ends.values(), reverse=True)
        ranks = {each: rank for rank, each in enumerate([*order, *rest])}
        ends = dict(zip(ranks, armies, strict=True)) if self.game else {}
        self.decide(
            {e: r for e, r in ranks.items() if e in order or e in (self.places or ())}, ends
        )
        self.corrected = True


class Contest:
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
        """One stage, to which everyone brings the Army that they hold."""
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
                self.ledger.settle(
                    table.number, {each: table.ends[each] for each in table.entrants}
                )

    def play_level(self, tables: list[EventTable]) -> Stages[None]:
        """One stage with starting Armies, after which everyone has what they had before."""
        before = {each: self.ledger.held[each] for table in tables for each in table.entrants}
        for each in (each for table in tables if not table.bye for each in table.entrants):
            self.ledger.set(each, self.army, "a level start")
        yield from self.play(tables)
        for each, army in before.items():
            self.ledger.set(each, army, "after a level table")
