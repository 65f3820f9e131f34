"""The forwarder's watch on the clock: who is timed out, and when the game adjourns instead."""

import math
from collections.abc import Collection
from typing import Final

import trio

from ..crypto.identity import is_signed
from ..protocol.entries import ENTRIES, Record, Signature, Timeout, unsigned
from .match import Match

REUNION: Final = 600  # Seconds for everyone to return to a game that they agreed to adjourn.


class Referee:
    def __init__(self, match: Match, *, trusted: bool) -> None:
        """One that is not `trusted` times nobody out until somebody else has reached it."""
        self._match = match
        self._trusted = trusted
        self._started = match.clock.since = trio.current_time()
        self.gone_since: dict[int, float] = {}
        """Each person who is not connected."""
        self.ballot: Record | None = None
        """The timeout that is being put to the players."""
        self._signatures: dict[int, Signature] = {}
        self._expected = match.table.voters() if match.table.resting else set()
        """Those who have yet to return from an agreed adjournment."""

    def attend(self, connected: Collection[int]) -> None:
        match, now = self._match, trio.current_time()
        away = set(match.table.persons) - {match.place, *connected}
        self.gone_since = {person: self.gone_since.get(person, now) for person in sorted(away)}
        self._expected &= away
        self._trusted = self._trusted or bool(connected)

    def endorse(self, signature: Signature) -> None:
        table = self._match.table
        key = table.keys[signature.signer]
        if self.ballot and is_signed(key, self.ballot.message(table.id), signature.value):
            self._signatures[signature.signer] = signature
            self._match.changed.fire()

    def respects(self, timeout: Record, sender: int, synced: bool) -> bool:
        """Whether a timeout from before this hub's time is taken from a guest.

        A guest's own word is not enough, or any player could put out any other.
        """
        signers = set(timeout.signers)
        founder = 0 in signers and 0 not in (self._match.place, sender) and not synced
        return (
            founder
            or self._match.place in signers
            or 2 * len(signers) > len(self._match.table.voters())
        )

    async def run(self) -> None:
        match = self._match
        while not (match.done or match.stopped):
            if match.crew and (vote := match.crew.votes.get(match.table.head)):
                await self._put(vote)
                continue
            with trio.move_on_at(min(self._deadlines().values(), default=math.inf)):
                await match.changed.next.wait()
                continue
            await self._call_time()

    def _deadlines(self) -> dict[int, float]:
        """When each person who holds the game up runs out of time."""
        match = self._match
        grace = match.clock.limits.grace
        if self._expected:
            return dict.fromkeys(self._expected, self._started + REUNION)
        persons = set(map(match.table.person, match.table.awaited))
        if not (match.crew and match.crew.bound):
            persons.discard(match.place)
        extra = 0 if self._trusted else grace
        return {p: match.clock.overdue(self.gone_since.get(p)) + extra for p in persons}

    async def _call_time(self) -> None:
        match, now = self._match, trio.current_time()
        late = {person for person, deadline in self._deadlines().items() if deadline <= now}
        if not late:
            return None
        if self._expected and match.claiming:
            return self._expected.clear()
        grace, voters = match.clock.limits.grace, match.table.voters()
        others = voters - {match.place}
        absent = late | {p for p in others if self.gone_since.get(p, math.inf) + grace <= now}
        # Several people seldom vanish at once; it is likelier that our own network has.
        cut_off = len(others) > 1 and self.gone_since.keys() >= others and not match.claiming
        if self._expected or cut_off or not self._trusted or match.place in absent:
            match.stop("The other players could not be reached.")
        else:
            await self._put(unsigned(Timeout(match.table.head, tuple(sorted(absent)))))

    async def _put(self, timeout: Record) -> None:
        """Collect the signatures of those present, and log the timeout with as many as come."""
        match, table = self._match, self._match.table
        entry = ENTRIES.decode(timeout.body)
        assert isinstance(entry, Timeout)
        assert match.crew is not None
        present = table.voters() - set(entry.absent)
        self.ballot = (
            match.crew.vote(timeout) if table.may_time_out(match.crew.person.place) else timeout
        )
        self._signatures = {each.signer: each for each in (self.ballot or timeout).signatures}
        if self.ballot is not None:
            match.changed.fire()
            with trio.move_on_after(match.clock.limits.grace * 1.5):
                await match.changed.until(lambda: present <= self._signatures.keys())
        signers = [
            p for p in sorted(self._signatures) if p not in entry.absent and table.may_time_out(p)
        ]
        self.ballot = None
        signed = Record(timeout.body, tuple(self._signatures[signer] for signer in signers))
        if entry.parent == match.table.head and not match.offer(signed):
            match.stop("The players could not agree on who is absent.")
        match.changed.fire()
