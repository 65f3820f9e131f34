"""Single and double elimination, and groups that feed a bracket. Winners keep their Armies."""

from collections.abc import Iterable, Sequence
from typing import Final

from ..tables import Contest, EventTable, Stages
from .brackets import Bracket, DuelTree, LosersPool
from .format import Format, snake
from .league import RoundRobin

_PLAY_OFFS: Final = 3  # After this many more ties, the better seeds go through.


class Single(Format):
    def __init__(self, contest: Contest) -> None:
        super().__init__(contest)
        self._round = 0
        self._exits: dict[int, tuple[int, int]] = {}
        """For each entrant who is out, this holds their last round and their negated place."""
        self._armies: dict[int, int] = {}

    def pair_stages(self) -> Stages[None]:
        yield from self._play_down(self.contest.seeds)

    def merits(self) -> dict[int, tuple[int, ...]]:
        return {each: self._exits.get(each, (self._round + 2, 0)) for each in self.contest.seeds}

    def armies(self) -> dict[int, int]:
        return {each: self.contest.ledger.held[each] for each in self.contest.seeds} | self._armies

    def _play_down(self, entrants: Sequence[int]) -> Stages[None]:
        bracket = self._open("Bracket", entrants)
        while len(self._remove_leavers(bracket)) > 1:
            self._put_out((yield from self._stage([bracket]))[bracket])

    def _open(self, name: str, entrants: Sequence[int]) -> Bracket:
        for entrant in entrants:
            self.contest.ledger.set(entrant, self.contest.army, "a starting Army")
        return self._bracket(name, entrants)

    def _bracket(self, name: str, entrants: Sequence[int]) -> Bracket:
        kind = DuelTree if self.contest.plan.table_size == 2 else Bracket
        return kind(name, entrants, self.contest)

    def _remove_leavers(self, *brackets: Bracket) -> list[int]:
        """Return who is still in. Anyone who has left ranks just below the next round's players."""
        for bracket in brackets:
            for entrant in self.contest.gone.intersection(bracket.entrants):
                self._retire(entrant, (self._round + 1, -len(self.contest.seeds)))
            bracket.entrants = self.contest.staying(bracket.entrants)
        return [entrant for bracket in brackets for entrant in bracket.entrants]

    def _put_out(self, places: dict[int, int]) -> None:
        for entrant, place in places.items():
            self._retire(entrant, (self._round, -place))

    def _retire(self, entrant: int, exit: tuple[int, int]) -> None:
        self._exits[entrant], self._armies[entrant] = exit, self.contest.ledger.held[entrant]
        self.contest.ledger.set(entrant, 0, "out of the event")

    def _stage(self, brackets: Sequence[Bracket]) -> Stages[dict[Bracket, dict[int, int]]]:
        """Play a round of every bracket, and return each bracket's losers with their places."""
        contest = self.contest
        self._round += 1
        if contest.plan.carry == "scaled":
            remaining = [entrant for bracket in brackets for entrant in bracket.entrants]
            contest.ledger.scale(remaining, contest.army)
        tables = {each: each.tables() if len(each.entrants) > 1 else [] for each in brackets}
        everywhere = [table for own in tables.values() for table in own]
        yield from contest.play(everywhere)
        through = yield from self._break_ties(everywhere)
        losers = {}
        for bracket, own in tables.items():
            self._top_up(own, through)
            losers[bracket] = {
                entrant: max(table.place(entrant), table.keep + 1)
                for table in own
                for entrant in table.entrants
                if entrant not in through[table]
            }
            if own:
                bracket.advance([through[table] for table in own])
        return losers

    def _break_ties(self, tables: Sequence[EventTable]) -> Stages[dict[EventTable, list[int]]]:
        through, latest = {table: table.qualifiers()[0] for table in tables}, {b: b for b in tables}
        for attempt in range(_PLAY_OFFS + 1):
            tied = {b: ties for b, last in latest.items() if (ties := last.qualifiers()[1])}
            latest = {
                table: EventTable(
                    "Play-off",
                    tuple(sorted(ties, key=self.contest.seed.__getitem__)),
                    table.keep - len(through[table]),
                )
                for table, ties in tied.items()
            }
            if latest and attempt < _PLAY_OFFS:
                yield from self.contest.play_level(list(latest.values()))
            for table, play_off in latest.items():
                by_seed = play_off.entrants[: play_off.keep]
                through[table] += play_off.qualifiers()[0] if attempt < _PLAY_OFFS else by_seed
        return through

    def _top_up(self, tables: Sequence[EventTable], through: dict[EventTable, list[int]]) -> None:
        ledger, least = self.contest.ledger, min(1, self.contest.army)
        winners = [entrant for table in tables if table.game for entrant in through[table]]
        mean = ledger.mean(winners)
        for table in tables:
            for entrant in through[table]:
                if not table.game:
                    ledger.top_up(entrant, mean, "a bye" if table.bye else "a walkover")
                ledger.top_up(entrant, least, "through with no Soldiers")


class Double(Single):
    def pair_stages(self) -> Stages[None]:
        contest = self.contest
        winners = self._open("Winners", contest.seeds)
        losers = (LosersPool if contest.plan.table_size == 2 else Bracket)("Losers", [], contest)
        while (
            self._remove_leavers(winners, losers)
            and max(len(winners.entrants), len(losers.entrants)) > 1
        ):
            beaten = yield from self._stage([winners, losers])
            self._put_out(beaten[losers])
            self._drop(beaten[winners], winners.entrants + losers.entrants)
            losers.entrants += sorted(beaten[winners], key=beaten[winners].__getitem__)
        if winners.entrants and losers.entrants:
            yield from self._final(*winners.entrants, *losers.entrants)

    def _drop(self, entrants: Iterable[int], others: Sequence[int]) -> None:
        ledger = self.contest.ledger
        floor = max(self.contest.army, ledger.mean(self.contest.staying(others)) // 2)
        for entrant in self.contest.staying(entrants):
            ledger.top_up(entrant, floor, "dropped to the losers' bracket")

    def _final(self, unbeaten: int, challenger: int) -> Stages[None]:
        final = Bracket("Final", (unbeaten, challenger), self.contest)
        beaten = (yield from self._stage([final]))[final]
        if final.entrants == [challenger] and unbeaten not in self.contest.gone:
            for entrant in (unbeaten, challenger):
                self.contest.ledger.set(entrant, self.contest.army, "a level start")
            final.entrants = [unbeaten, challenger]
            beaten = (yield from self._stage([final]))[final]
        self._put_out(beaten)


class Groups(Single):
    def __init__(self, contest: Contest) -> None:
        super().__init__(contest)
        wanted = contest.plan.groups or round(len(contest.seeds) / 4)
        groups = snake(contest.seeds, max(1, min(wanted, len(contest.seeds) // 2)))
        self._groups = {f"Group {number}": group for number, group in enumerate(groups, 1)}
        self._league = RoundRobin(contest)
        self._qualified: list[int] = []

    def pair_stages(self) -> Stages[None]:
        contest = self.contest
        yield from self._league.play_groups(self._groups)
        ranked = [self._league.ranked(contest.staying(group)) for group in self._groups.values()]
        ranked = [group[: contest.plan.qualify] for group in ranked]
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
            tables = self._bracket("", order).tables() if len(order) > 1 else []
            return sum(len(b.entrants) - len({group_of[e] for e in b.entrants}) for b in tables)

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
