"""Single and double elimination, and groups that feed a bracket. Armies march on."""

from collections.abc import Iterable, Sequence
from typing import Final

from ..tables import EventTable, Field, Script
from .brackets import Bracket, Pool, Tree
from .format import Format, snake
from .league import RoundRobin

_PLAY_OFFS: Final = 3  # After this many more ties, the better seeds go through.


class Single(Format):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._round = 0
        self._exits: dict[int, tuple[int, int]] = {}
        """The round in which each went out, and how well they were placed in it."""
        self._armies: dict[int, int] = {}

    def course(self) -> Script[None]:
        yield from self._play_down(self.field.seeds)

    def merits(self) -> dict[int, tuple[int, ...]]:
        return {each: self._exits.get(each, (self._round + 2, 0)) for each in self.field.seeds}

    def armies(self) -> dict[int, int]:
        return {
            each: self._armies.get(each, self.field.ledger.held[each]) for each in self.field.seeds
        }

    def _play_down(self, entrants: Sequence[int]) -> Script[None]:
        bracket = self._open("Bracket", entrants)
        while len(self._muster(bracket)) > 1:
            self._put_out((yield from self._stage([bracket]))[bracket])

    def _open(self, name: str, entrants: Sequence[int]) -> Bracket:
        for entrant in entrants:
            self.field.ledger.set(entrant, self.field.army, "a starting Army")
        return (Tree if self.field.plan.table_size == 2 else Bracket)(name, entrants, self.field)

    def _muster(self, *brackets: Bracket) -> list[int]:
        """Those who are still in. The rest rank just below whoever plays the next round."""
        for bracket in brackets:
            for entrant in self.field.gone.intersection(bracket.entrants):
                self._retire(entrant, (self._round + 1, -len(self.field.seeds)))
            bracket.entrants = self.field.staying(bracket.entrants)
        return [entrant for bracket in brackets for entrant in bracket.entrants]

    def _put_out(self, places: dict[int, int]) -> None:
        for entrant, place in places.items():
            self._retire(entrant, (self._round, -place))

    def _retire(self, entrant: int, exit: tuple[int, int]) -> None:
        self._exits[entrant], self._armies[entrant] = exit, self.field.ledger.held[entrant]
        self.field.ledger.set(entrant, 0, "out of the event")

    def _stage(self, brackets: Sequence[Bracket]) -> Script[dict[Bracket, dict[int, int]]]:
        """Play a round of each bracket that can. Returns its losers, with their places."""
        field = self.field
        self._round += 1
        if field.plan.carry == "scaled":
            field.ledger.scale([e for bracket in brackets for e in bracket.entrants], field.army)
        bouts = {each: each.bouts() if len(each.entrants) > 1 else [] for each in brackets}
        everywhere = [bout for own in bouts.values() for bout in own]
        yield from field.play(everywhere)
        through = yield from self._break_ties(everywhere)
        losers = {}
        for bracket, own in bouts.items():
            self._top_up(own, through)
            losers[bracket] = {
                entrant: max(bout.place(entrant), bout.keep + 1)
                for bout in own
                for entrant in bout.entrants
                if entrant not in through[bout]
            }
            if own:
                bracket.advance([through[bout] for bout in own])
        return losers

    def _break_ties(self, bouts: Sequence[EventTable]) -> Script[dict[EventTable, list[int]]]:
        through, latest = {bout: bout.qualifiers()[0] for bout in bouts}, {b: b for b in bouts}
        for attempt in range(_PLAY_OFFS + 1):
            tied = {b: ties for b, last in latest.items() if (ties := last.qualifiers()[1])}
            latest = {
                bout: EventTable(
                    "Play-off",
                    tuple(sorted(ties, key=self.field.seed.__getitem__)),
                    bout.keep - len(through[bout]),
                )
                for bout, ties in tied.items()
            }
            if latest and attempt < _PLAY_OFFS:
                yield from self.field.play_level(list(latest.values()))
            for bout, play_off in latest.items():
                by_seed = play_off.entrants[: play_off.keep]
                through[bout] += play_off.qualifiers()[0] if attempt < _PLAY_OFFS else by_seed
        return through

    def _top_up(self, bouts: Sequence[EventTable], through: dict[EventTable, list[int]]) -> None:
        ledger, least = self.field.ledger, min(1, self.field.army)
        mean = ledger.mean([entrant for bout in bouts if bout.game for entrant in through[bout]])
        for bout in bouts:
            for entrant in through[bout]:
                if not bout.game:
                    ledger.top_up(entrant, mean, "a bye" if bout.bye else "a walkover")
                ledger.top_up(entrant, least, "through with no Soldiers")


class Double(Single):
    def course(self) -> Script[None]:
        field = self.field
        winners = self._open("Winners", field.seeds)
        losers = (Pool if field.plan.table_size == 2 else Bracket)("Losers", [], field)
        while (
            self._muster(winners, losers) and max(len(winners.entrants), len(losers.entrants)) > 1
        ):
            beaten = yield from self._stage([winners, losers])
            self._put_out(beaten[losers])
            self._drop(beaten[winners], winners.entrants + losers.entrants)
            losers.entrants += sorted(beaten[winners], key=beaten[winners].__getitem__)
        if winners.entrants and losers.entrants:
            yield from self._final(*winners.entrants, *losers.entrants)

    def _drop(self, entrants: Iterable[int], others: Sequence[int]) -> None:
        ledger = self.field.ledger
        floor = max(self.field.army, ledger.mean(self.field.staying(others)) // 2)
        for entrant in self.field.staying(entrants):
            ledger.top_up(entrant, floor, "dropped to the losers' bracket")

    def _final(self, unbeaten: int, challenger: int) -> Script[None]:
        final = Bracket("Final", (unbeaten, challenger), self.field)
        beaten = (yield from self._stage([final]))[final]
        if final.entrants == [challenger] and unbeaten not in self.field.gone:
            for entrant in (unbeaten, challenger):
                self.field.ledger.set(entrant, self.field.army, "a level start")
            final.entrants = [unbeaten, challenger]
            beaten = (yield from self._stage([final]))[final]
        self._put_out(beaten)


class Groups(Single):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        count = min(field.plan.groups or max(1, round(len(field.seeds) / 4)), len(field.seeds) // 2)
        groups = snake(field.seeds, max(1, count))
        self._groups = {f"Group {number}": group for number, group in enumerate(groups, 1)}
        self._league = RoundRobin(field)
        self._qualified: list[int] = []

    def course(self) -> Script[None]:
        field = self.field
        yield from self._league.play_groups(self._groups)
        ranked = [self._league.ranked(field.staying(group)) for group in self._groups.values()]
        ranked = [group[: field.plan.qualify] for group in ranked]
        group_of = {entrant: number for number, group in enumerate(ranked) for entrant in group}

        def seeded(shift: int) -> list[int]:
            """The groups' winners, and then each lower place, rotated by `shift`."""
            return sorted(
                group_of,
                key=lambda e: (
                    rank := ranked[group_of[e]].index(e),
                    (group_of[e] + shift * rank) % len(ranked),
                ),
            )

        def reunions(order: list[int]) -> int:
            kind = Tree if field.plan.table_size == 2 else Bracket
            bouts = kind("", order, field).bouts() if len(order) > 1 else []
            return sum(len(b.entrants) - len({group_of[e] for e in b.entrants}) for b in bouts)

        self._qualified = min(map(seeded, range(len(ranked))), key=reunions)
        yield from self._play_down(self._qualified)

    def merits(self) -> dict[int, tuple[int, ...]]:
        bracket = super().merits()
        return {
            entrant: (1, *bracket[entrant]) if entrant in self._qualified else (0, -place)
            for group in self._groups.values()
            for place, entrant in enumerate(self._league.ranked(group))
        }

    def armies(self) -> dict[int, int]:
        bracket = super().armies()
        return self._league.armies() | {entrant: bracket[entrant] for entrant in self._qualified}

    def points(self) -> dict[int, float]:
        return self._league.points()
