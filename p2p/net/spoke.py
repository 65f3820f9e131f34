"""A peer's link to the forwarder: taking its log, and sending what the local players sign."""

import math
from collections.abc import Sequence

import trio

from ..protocol.codec import Malformed
from ..protocol.entries import ENTRIES, Record, Timeout
from ..protocol.errors import Refused, Stale, Unsupported
from .branches import conflicts, is_behind, may_switch
from .channel import Channel
from .errors import LinkLost
from .log import Log
from .match import Match
from .messages import Endorsement, Farewell, Logged, Proposal, Status, Synced, Welcome, Whereabouts
from .referee import REUNION


class Untrustworthy(LinkLost):
    """The forwarder did what no honest one does, so it is not followed again."""

    def __init__(self, reason: str, proofs: Sequence[tuple[Record, Record]] = ()) -> None:
        super().__init__(reason)
        self.proofs = proofs
        """Pairs of entries that show somebody to be two-faced."""


class Spoke:
    def __init__(self, match: Match, channel: Channel, welcome: Welcome, *, newcomer: bool) -> None:
        """A `newcomer` has not been watching the clocks, and takes them from the forwarder."""
        self._match, self._channel, self._newcomer = match, channel, newcomer
        log = match.log
        ahead = log.starts_with(welcome.progress)
        agreed = ahead or welcome.start == len(log.records)
        self._backlog = log.records[welcome.progress.count if agreed else 1 :]
        self._rival: Log | None = None if agreed else Log(log.records[0])
        """The forwarder's log, while it is checked apart because it differs from ours."""
        self._ballot: Record | None = None
        self._linked = trio.current_time()

    async def follow(self) -> None:
        """Return when the forwarder's log is complete. Raises `LinkLost`."""
        self._match.live = False
        await self._channel.converse(self._listen, self._speak, self._watch_clock)

    async def _listen(self) -> None:
        match = self._match
        while True:
            match await self._channel.receive():
                case Logged(record):
                    self._take(record)
                case Synced():
                    self._catch_up()
                case Status(connected, spectators, banks, waited):
                    if self._newcomer:
                        match.clock.adopt(banks, waited, trio.current_time())
                        self._newcomer = False
                    players = range(len(match.table.charter.players))
                    match.attend(frozenset(players).difference(connected), spectators)
                case Whereabouts() as where:
                    if where.player != match.place:
                        match.locate(where)
                case Proposal(record):
                    self._ballot = record
                    match.changed.fire()
                case Farewell() if match.done:
                    return
                case _:
                    raise LinkLost("it sent a message that has no place here")

    def _take(self, record: Record) -> None:
        log = self._match.log if self._rival is None else self._rival
        if record in log:
            return
        if self._is_premature(record):
            raise Untrustworthy("it timed you out while you were there and in time")
        try:
            if self._rival is not None:
                self._rival.admit(record)
            elif not self._match.take(record):
                # Ours may be the longer log, or hold a foul; a fresh comparison will tell.
                raise LinkLost("its log has parted from ours")
        except (Refused, Unsupported) as error:
            raise Untrustworthy(f"it forwarded a false record: {error}") from None

    def _is_premature(self, record: Record) -> bool:
        """Whether it is a minority's timeout of our own seat, which our clock rules out."""
        match, clock, table = self._match, self._match.clock, self._match.table
        if record.opening != (Timeout.tag, table.head) or table.charter.terms.witness:
            return False
        try:
            timeout = ENTRIES.decode(record.body)
        except Malformed:
            return False
        ours = isinstance(timeout, Timeout) and match.place in timeout.absent
        early = trio.current_time() < clock.flag + clock.limits.grace / 2
        there = match.live and self._linked <= clock.since
        return ours and there and early and 2 * len(record.signers) <= len(table.voters())

    def _catch_up(self) -> None:
        match = self._match
        rival, self._rival = self._rival, None
        if rival is not None:
            if is_behind(match.log, rival):
                raise LinkLost("it has not taken the entries that it lacks")
            if not may_switch(match.log, rival):
                proofs = conflicts(match.log, rival)
                raise Untrustworthy("its log contradicts what has been played", proofs)
            match.switch(rival)
        match.live = True
        match.refresh()
        match.changed.fire()

    async def _speak(self) -> None:
        match, channel = self._match, self._channel
        if (crew := match.crew) is None:
            await channel.send(Synced())
            await trio.sleep_forever()
            return
        for record in self._backlog:
            await channel.send(Logged(record))
        if vote := crew.votes.get(match.table.head):
            await channel.send(Logged(vote))
        await channel.send(match.whereabouts[crew.person.place])
        await channel.send(Synced())
        await match.changed.until(lambda: match.live)
        sent: set[Record] = set()
        content = False
        while True:
            change = match.changed.next
            sent.intersection_update(crew.outbox)
            for record in [each for each in crew.outbox if each not in sent]:
                sent.add(record)
                await channel.send(Logged(record))
            if match.settled and not content:
                content = True
                await channel.send(Farewell())
            await change.wait()

    async def _watch_clock(self) -> None:
        """Sign a timeout once our own clock agrees, and give up on a forwarder that stalls."""
        match, grace = self._match, self._match.clock.limits.grace
        while True:
            change, clock = match.changed.next, match.clock
            # The forwarder's limit is one grace period, and its vote takes at most one and a half.
            stalled = max(clock.flag, self._linked + REUNION * match.table.resting) + 4 * grace
            away = not match.absent.isdisjoint(map(match.table.person, match.table.awaited))
            late = clock.overdue(match.absent_at if away else None) - grace / 2
            agreed = late if self._ballot and match.live else math.inf
            with trio.move_on_at(min(stalled, agreed)):
                await change.wait()
                continue
            if stalled <= agreed:
                raise Untrustworthy("it let the game stand still")
            await self._vote()

    async def _vote(self) -> None:
        match, ballot, self._ballot = self._match, self._ballot, None
        if ballot is None or match.crew is None:
            return
        place = match.crew.person.place
        try:
            timeout = ENTRIES.decode(ballot.body)
            if not isinstance(timeout, Timeout):
                raise Untrustworthy("it asked for a signature on something other than a timeout")
            match.table.check_timeout(timeout)
        except (Malformed, Stale):
            return
        if place in timeout.absent or not match.table.may_time_out(place):
            return
        if signed := match.crew.vote(match.table.only_genuine(ballot)):
            await self._channel.send(Endorsement(signed.signatures[signed.signers.index(place)]))
