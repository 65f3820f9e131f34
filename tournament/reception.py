"""The organiser's links to entrants between games: check-in, the minutes, and signatures."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Final

import trio

from dragonraid.p2p import Record
from dragonraid.p2p.crypto.identity import is_signed
from dragonraid.p2p.net.channel import MAX_GREETING, Channel
from dragonraid.p2p.net.errors import LinkLost
from dragonraid.p2p.net.messages import Refusal

from .entrants import commit
from .errors import EventError
from .messages import Enter, Minuted, Reveal, Sign, UpToDate, Withdraw, unwrap, wrap
from .minutes import CheckedIn, Entered, Left
from .office import Office

_MAX_STRANGERS: Final = 16


@dataclass(eq=False)
class Caller:
    channel: Channel
    greeting: Enter
    charter: Record | None = None
    signature: bytes | None = None
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


class Reception:
    def __init__(self, office: Office) -> None:
        self._office = office
        self.callers: dict[bytes, Caller] = {}
        """By key."""
        self.reveals: dict[int, bytes] = {}

    def waiting(self, entrant: int) -> Caller | None:
        """An entrant who is connected and ready for a table."""
        return self.callers.get(self._office.event.state.entrants[entrant].key or b"")

    def strangers(self) -> list[Caller]:
        """Those who give an entrant's name with another key."""
        known = {entrant.key for entrant in self._office.event.state.entrants}
        return [caller for key, caller in self.callers.items() if key not in known]

    def check_in(self, entrant: int, caller: Caller) -> None:
        """Raises `EventError`."""
        key, own = caller.channel.key, self._office.store.home.keys()
        new = self._office.event.state.entrants[entrant].key not in (None, key)
        self._office.do(CheckedIn(entrant, key, caller.greeting.commitment, key in own, new))

    async def serve(self, channel: Channel, greeting: Enter) -> None:
        """Raises `LinkLost`."""
        caller, office = Caller(channel, greeting), self._office
        await channel.hold(lambda: office.changed.until(lambda: self._open(channel.key)))
        try:
            self._admit(caller)
        except EventError as error:
            return await channel.finish(Refusal(str(error)))
        if earlier := self.callers.get(channel.key):
            earlier.scope.cancel()
        self.callers[channel.key] = caller
        office.changed.fire()
        try:
            with caller.scope:
                await channel.converse(partial(self._inform, caller), partial(self._listen, caller))
        finally:
            if self.callers.get(channel.key) is caller:
                del self.callers[channel.key]
            office.changed.fire()

    def _open(self, key: bytes) -> bool:
        """During the draw only those who have a part in it come in."""
        state = self._office.event.state
        entrant = state.keyed(key)
        committed = entrant is not None and state.entrants[entrant].checked_in
        return state.started or not state.closed or committed

    def _admit(self, caller: Caller) -> None:
        office, state, greeting = self._office, self._office.event.state, caller.greeting
        entrant = state.keyed(caller.channel.key)
        if entrant is None:
            if not secrets.compare_digest(greeting.secret, office.secrets.invite):
                raise EventError(
                    "That invite does not admit you; ask the organiser for the event's."
                )
            if (entrant := state.named(greeting.name)) is None:
                office.do(Entered(greeting.name))
                entrant = len(state.entrants) - 1
            elif state.entrants[entrant].level:
                raise EventError("A bot has that name; join with another --name.")
            elif state.entrants[entrant].key:
                if len(self.strangers()) >= _MAX_STRANGERS:
                    raise EventError("Too many are waiting for the organiser.")
                return
        if not state.entrants[entrant].checked_in:
            self.check_in(entrant, caller)

    async def _inform(self, caller: Caller) -> None:
        office, sent = self._office, caller.greeting.minutes
        told: object = None
        admitted = len(office.event.records)
        await office.changed.until(lambda: office.saved >= admitted)
        while True:
            change = office.changed.next
            while sent < office.saved:
                await caller.channel.send(wrap(Minuted(office.event.records[sent])))
                sent += 1
            if told != (sent, caller.charter) and (office.settled or not caller.charter):
                told = sent, caller.charter
                await caller.channel.send(wrap(UpToDate(caller.charter)))
            await change.wait()

    async def _listen(self, caller: Caller) -> None:
        office, key = self._office, caller.channel.key
        while True:
            letter = unwrap(await caller.channel.receive(MAX_GREETING))
            state = office.event.state
            if (entrant := state.keyed(key)) is None:
                raise LinkLost("it has not been admitted")
            match letter:
                case Reveal(value) if commit(value) == state.entrants[entrant].commitment:
                    self.reveals[entrant] = value
                case Sign(value):
                    if caller.charter and is_signed(key, caller.charter.message(b""), value):
                        caller.signature = value
                case Withdraw():
                    if entrant not in state.gone and not state.ended:
                        office.do(Left(entrant, False, "at their own wish"))
                case _:
                    raise LinkLost("it sent a message that has no place here")
            office.changed.fire()
