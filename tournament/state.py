"""An event's state machine: deeds in; tables, Armies and standings out. No I/O or clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from dragonraid.engine.bots import make_bot
from dragonraid.engine.own_bots import names_a_class
from dragonraid.p2p.crypto.hashing import digest
from dragonraid.replays.store.names import folded

from . import minutes as m
from .entrants import Entrant, seeding
from .errors import EventError
from .formats import FORMATS, Format
from .plan import LEAGUES, MAX_ENTRANTS, MIN_ENTRANTS
from .tables import EventTable, Field, Script


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    place: int
    army: int
    points: float | None


class EventState:
    def __init__(self, founded: m.Founded, corrections: Mapping[int, Sequence[int]]) -> None:
        """Each table that `corrections` names is corrected as soon as it is decided."""
        self.founded, self.plan, self.corrections = founded, founded.plan, corrections
        self.entrants: list[Entrant] = []
        self.gone: set[int] = set()
        self.field = Field(self.plan, [], self.gone)
        self.voided: list[EventTable] = []
        """Tables as they were when their game was voided."""
        self.closed = self.paused = self.ended = False
        self._format: Format | None = None
        self._course: Script[None] | None = None
        self._next: m.Paired | m.Ended | None = None

    @property
    def started(self) -> bool:
        return self._format is not None

    @property
    def unfinished(self) -> list[EventTable]:
        return [bout for stage in self.field.stages[-1:] for bout in stage if bout.places is None]

    def named(self, name: str) -> int | None:
        return next(
            (n for n, e in enumerate(self.entrants) if folded(e.name) == folded(name)), None
        )

    def keyed(self, key: bytes) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.key == key), None)

    def table(self, number: int) -> EventTable:
        _require(1 <= number <= len(self.field.tables), f"There is no table {number}.")
        return self.field.tables[number - 1]

    def table_of(self, entrant: int) -> EventTable | None:
        """The one at which they are playing, or are about to."""
        return next((bout for bout in self.unfinished if entrant in bout.present), None)

    def standings(self) -> list[Standing]:
        if self._format is None:
            return []
        format, seeds = self._format, self.field.seeds
        merits, armies, points = format.merits(), format.armies(), format.points()
        ranks = {e: () if self.entrants[e].disqualified else merits[e] for e in seeds}
        ranked = sorted(ranks.values(), reverse=True)
        rows = (Standing(e, ranked.index(ranks[e]) + 1, armies[e], points.get(e)) for e in seeds)
        return sorted(rows, key=lambda row: row.place)

    def winners(self) -> list[int]:
        """Those in first place, unless they are there only because everybody forfeited."""

        def earned(row: Standing) -> bool:
            last = [bout for bout in self.field.tables if row.entrant in bout.entrants][-1:]
            stood = any(row.entrant in (bout.places or ()) for bout in last)
            return bool(row.points) if self.plan.format in LEAGUES else stood

        first = (row for row in self.standings() if row.place == 1 and earned(row))
        return [row.entrant for row in first if not self.entrants[row.entrant].disqualified]

    def next_step(self) -> m.Paired | m.Ended:
        """Pair the next stage, or find that there is none. That deed must be done next."""
        if self._next is None:
            _require(self._course and not (self.unfinished or self.ended), "No stage is due.")
            assert self._course is not None
            self._next = m.Ended()
            for _ in self._course:
                bouts = self.field.stages[-1]
                figures = (
                    n for b in bouts for n in (len(b.starts), b.keep, *b.starts, *b.starts.values())
                )
                self._next = m.Paired(digest("pairing", *figures))
                break
        return self._next

    def do(self, deed: m.Deed) -> None:
        """Raises `EventError` or `SetupError`. Only a false pairing changes anything first."""
        version = self.founded.version
        foreign = m.NOT_IN_VERSION_1 if version == 1 else m.ONLY_IN_VERSION_1
        _require(
            not isinstance(deed, foreign),
            f"An event of version {version} has no minute of the kind '{deed.tag}'.",
        )
        afterwards = isinstance(deed, m.Left | m.CheckedIn | m.UnsignedCheckIn)
        _require(not self.ended or afterwards, "The event is over.")
        match deed:
            case m.Entered():
                self._enter(deed)
            case m.CheckedIn() | m.UnsignedCheckIn():
                self._check_in(deed)
            case m.Closed():
                _require(not self.closed, "The event has started already.")
                enough = len(self.entrants) - len(self.gone) >= MIN_ENTRANTS
                _require(enough, f"An event needs at least {MIN_ENTRANTS} entrants.")
                self.closed = True
            case m.Started() | m.UnsignedStart():
                _require(self.closed and not self.started, "The seeding comes out of turn.")
                seeds = self.field.staying(seeding(self.founded, self.entrants, deed))
                self.field = Field(self.plan, seeds, self.gone)
                self._format = FORMATS[self.plan.format](self.field)
                self._course = self._format.course()
            case m.Paired() | m.Ended():
                _require(deed == self.next_step(), "The pairing does not follow from the results.")
                self._next, self.ended = None, isinstance(deed, m.Ended)
            case m.Left():
                self._leave(deed)
            case m.Withdrew(number, key):
                entrant = self._entrant(number)
                _require(entrant.key == key and not entrant.level, "That key is not the entrant's.")
                self._leave(m.Left(number, False, ""))
            case m.Paused(paused):
                _require(paused != self.paused, f"The event is {'' if paused else 'not '}paused.")
                self.paused = paused
            case m.Absent() | m.Opened() | m.Result() | m.Voided():
                self._at_table(self.table(deed.table), deed)
            case _:
                raise EventError("The event is founded twice.")
        for number, order in self.corrections.items():
            for bout in self.field.tables[number - 1 : number]:
                if bout.places is not None and not bout.corrected:
                    bout.correct(order)

    def _entrant(self, number: int) -> Entrant:
        _require(number < len(self.entrants), "There is no such entrant.")
        return self.entrants[number]

    def _enter(self, deed: m.Entered) -> None:
        _require(not self.closed, "The event has started, so nobody else can enter.")
        back = self.named(deed.name)
        if back is not None and back in self.gone and not self.entrants[back].disqualified:
            return self.gone.remove(back)
        _require(
            len(self.entrants) < MAX_ENTRANTS, f"An event takes {MAX_ENTRANTS} entrants at most."
        )
        _require(folded(deed.name), "An entrant needs a name.")
        _require(self.named(deed.name) is None, f"{deed.name} has entered already.")
        _require(not deed.key or self.keyed(deed.key) is None, "Another entrant has that key.")
        if deed.level and not names_a_class(deed.level):  # Only the organiser needs that class.
            make_bot(deed.level, self.plan.game, Random())
        self.entrants.append(Entrant(deed.name, deed.seed, deed.level, deed.key))

    def _check_in(self, deed: m.CheckedIn | m.UnsignedCheckIn) -> None:
        entrant, table = self._entrant(deed.entrant), self.table_of(deed.entrant)
        _require(not entrant.level, f"{entrant.name} is a bot.")
        _require(self.keyed(deed.key) in (None, deed.entrant), "Another entrant has that key.")
        _require(not (table and table.game), f"{entrant.name} is in a game; wait until it ends.")
        _require(self.started or not self.closed, "The draw is being made; try again in a moment.")
        _require(
            deed.replaces == (entrant.key not in (None, deed.key)), "A new key is not declared."
        )
        entrant.key, entrant.commitment = deed.key, deed.commitment
        entrant.own |= deed.own

    def _leave(self, deed: m.Left) -> None:
        entrant = self._entrant(deed.entrant)
        again = deed.entrant in self.gone and (entrant.disqualified or not deed.disqualified)
        _require(not again, f"{entrant.name} has left already.")
        _require(deed.disqualified or not self.ended, "The event is over.")
        entrant.disqualified = deed.disqualified
        self.gone.add(deed.entrant)
        if (bout := self.table_of(deed.entrant)) and not bout.game:
            bout.excuse([deed.entrant])

    def _at_table(self, bout: EventTable, deed: m.Absent | m.Opened | m.Result | m.Voided) -> None:
        running, players = isinstance(deed, m.Result | m.Voided), bout.present
        in_turn = bout.places is None and bool(bout.game) == running
        _require(in_turn, f"That does not fit the state of table {bout.number}.")
        match deed:
            case m.Absent(_, entrants):
                _require(
                    entrants and set(entrants) <= set(players), "The absent are not due there."
                )
                bout.excuse(entrants)
            case m.Opened(_, game):
                keys = tuple(key for each in players if (key := self.entrants[each].key))
                _require(len(keys) == len(players), "A table opens before its players check in.")
                earlier = (each.game for each in (*self.field.tables, *self.voided))
                _require(game not in earlier, f"Table {bout.number} opens with an earlier game.")
                bout.game, bout.keys = game, keys
            case m.Voided(_, entrant):
                _require(entrant in players, "That entrant is not at that table.")
                self.voided.append(replace(bout, absent=set(bout.absent)))
                bout.game = b""
                bout.excuse({entrant, *self.gone})
            case m.Result(_, head, places, armies):
                staked = sum(bout.starts[each] for each in players)
                fits = len(places) == len(armies) == len(players) and sum(armies) <= staked
                _require(fits, f"The result does not fit table {bout.number}.")
                ranks = {
                    e: p for e, p in zip(players, places, strict=True) if p and e not in self.gone
                }
                bout.head = head
                bout.decide(ranks, dict(zip(players, armies, strict=True)))


def _require(condition: object, refusal: str) -> None:
    if not condition:
        raise EventError(refusal)
