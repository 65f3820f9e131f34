"""An entrant's check of the minutes against their own games and their own part of the draw."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Final

import trio

from dragonraid.p2p import Record
from dragonraid.p2p.net.errors import LinkLost, PeerError
from dragonraid.p2p.protocol.entries import Remark
from dragonraid.replays import NotAReplay, Verdict, verify
from dragonraid.replays.format import encode_records, read_records
from dragonraid.replays.store.folder import is_closed
from dragonraid.replays.store.home import Home

from .draw import commit
from .entrant_files import EntrantFiles
from .event import Event
from .export import in_folder
from .minutes import CheckedIn, Seeded, UnsignedCheckIn, UnsignedSeeding
from .results import TableEnd, contradiction, is_refused_claim, played_tables
from .tables import EventTable

_TRIES: Final = 3  # One broken link in fetching a replay is not held against the organiser.

Fetch = Callable[[bytes], Awaitable[list[Record]]]
"""A function that gets the organiser's copy of a game, or [] if refused. It raises `LinkLost`."""


@dataclass(frozen=True, slots=True)
class Objection:
    reason: str
    grave: bool
    """No honest organiser could have caused it, not even with a crash or a broken link."""
    evidence: str = ""
    """The folder in which `tournament verify` can find the evidence, if there is any."""

    def __str__(self) -> str:
        shown = f" Your evidence is in {self.evidence}; 'dragonraid tournament verify' reads it."
        return self.reason + shown * bool(self.evidence)


class MinutesChecker:
    """Finds an entrant's objections. It stores no finding, so a restart raises them all again."""

    def __init__(self, key: bytes, home: Home, files: EntrantFiles, fetch: Fetch) -> None:
        self._key, self._home, self._files, self._fetch = key, home, files, fetch
        self._checked: dict[bytes, Objection | None] = {}
        """The finding for each game that has been checked, by the game's id."""
        self._failures: Counter[bytes] = Counter()

    async def objections(self, event: Event) -> list[Objection]:
        """Return every objection to these minutes, old or new. Raises `OSError`."""
        for action, table in played_tables(event):
            if self._key in table.keys and table.game not in self._checked:
                with suppress(LinkLost):  # It is tried again when the next minutes come.
                    self._checked[table.game] = await self._check(event, action, table)
        return [each for each in (self._check_draw(event), *self._checked.values()) if each]

    def may_play_again(self, event: Event, table: int) -> bool:
        """Whether every earlier game of ours at this table was rightly voided."""
        ours = (b for b in event.state.voided if b.number == table and self._key in b.keys)
        return all(b.game in self._checked and not self._checked[b.game] for b in ours)

    def _check_draw(self, event: Event) -> Objection | None:
        starts = (m.action for m in event.minutes if isinstance(m.action, Seeded | UnsignedSeeding))
        if self._files.notes.closing and any(
            self._files.notes.value not in s.values for s in starts
        ):
            return Objection(
                "The seeding leaves out the part of the draw that you sent. Unless your link "
                "failed just then, the organiser may have chosen among seedings.",
                grave=False,
            )
        if event.plan.seeding == "draw" and self._was_left_out(event):
            return Objection(
                "You were checked in before the draw, but it has no part from you. Unless you "
                "were away just then, the organiser may have chosen among seedings.",
                grave=False,
            )
        return None

    def _was_left_out(self, event: Event) -> bool:
        """Whether we checked in, but the draw has no part of ours from this machine or another."""
        keys: dict[int, bytes] = {}
        value, checked_in = self._files.notes.value, False
        for minute in event.minutes:
            match minute.action:
                case CheckedIn(entrant, key):
                    keys[entrant] = key
                    checked_in |= key == self._key
                case UnsignedCheckIn(commitment=commitment):
                    checked_in |= commitment == commit(value)
                case Seeded(_, parts):
                    givers = (keys.get(entrant) for entrant, part in enumerate(parts) if part)
                    return checked_in and self._key not in givers
                case UnsignedSeeding(_, values):
                    return checked_in and value not in values
        return False

    async def _check(self, event: Event, action: TableEnd, table: EventTable) -> Objection | None:
        path, ours = self._home.replay_of(table.game, self._key), list[Record]()
        with suppress(FileNotFoundError, NotAReplay):
            ours += read_records(path)
        own = await trio.to_thread.run_sync(_verdict_if_ended, ours)
        if own and (reason := contradiction(own, event, action, table)):
            return self._object(table, ours, f"Your copy contradicts the minutes. {reason}", True)
        if own and not is_refused_claim(own):
            self._complete_own_replay(table, ours, ours)
            return None
        theirs = await self._their_copy(table.game, last_chance=event.state.ended)
        verdict = await trio.to_thread.run_sync(_verdict_if_ended, theirs)
        if verdict is None or verdict.game != table.game:
            reason = f"The organiser shows no replay for the result of table {table.number}."
            return self._object(table, ours, reason, False, ended=bool(own))
        if reason := contradiction(verdict, event, action, table):
            reason = f"The organiser's own copy contradicts the minutes. {reason}"
            return self._object(table, theirs, reason, True)
        if is_refused_claim(verdict):
            reason = (
                f"The organiser accepted a result of table {table.number} that is only claimed."
            )
            return self._object(table, theirs, reason, True)
        held = {record.body for record in theirs}
        if any(r.body not in held and r.opening[0] != Remark.tag for r in ours):
            name = in_folder(table).with_suffix(".organisers.replay")
            self._files.keep_replay(name, theirs, closed=True)
            reason = f"The organiser ended table {table.number} without entries that your copy has."
            return self._object(table, ours, reason, False, ended=bool(own))
        self._complete_own_replay(table, ours, theirs)
        return None

    async def _their_copy(self, game: bytes, *, last_chance: bool) -> list[Record]:
        """Fetch the organiser's copy. Raises `LinkLost` if it is worth trying again later."""
        while self._failures[game] < _TRIES:
            try:
                return await self._fetch(game)
            except LinkLost:
                self._failures[game] += 1
                if not last_chance and self._failures[game] < _TRIES:
                    raise
        return []

    def _complete_own_replay(
        self, table: EventTable, ours: Sequence[Record], whole: Sequence[Record]
    ) -> None:
        """Complete the replay of an entrant who missed the end, so that it is not resumed."""
        if ours and not is_closed(self._home.replay_of(table.game, self._key)):
            # A seat file that is damaged or in use must not keep the entrant from later tables.
            with suppress(PeerError), closing(self._home.open(table.game, self._key)) as journal:
                journal.replace(whole)
                journal.finish()

    def _object(
        self,
        table: EventTable,
        records: Sequence[Record],
        reason: str,
        grave: bool,
        *,
        ended: bool = True,
    ) -> Objection:
        if not records:
            return Objection(reason, grave)
        self._files.keep_replay(in_folder(table), records, closed=ended)
        return Objection(reason, grave, str(self._files.folder))


def _verdict_if_ended(records: Sequence[Record]) -> Verdict | None:
    """Verify the records, and return None unless they are a valid game that has ended."""
    try:
        verdict = verify(BytesIO(encode_records(records, closed=True)))
    except NotAReplay:
        return None
    return verdict if verdict.valid and verdict.ending else None
