"""An entrant's process: it joins once, and is seated at table after table."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Final

import trio

from dragonraid.p2p import Record, Refused, Unsupported
from dragonraid.p2p.crypto.hashing import digest
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.net.channel import Channel, Network
from dragonraid.p2p.net.errors import LinkLost, PeerError
from dragonraid.p2p.net.invite import SECRET_BYTES, Invite
from dragonraid.p2p.net.messages import Refusal
from dragonraid.p2p.net.recovery import RETRY
from dragonraid.p2p.net.storage import Shelf, Ticket
from dragonraid.p2p.net.updates import Notice
from dragonraid.p2p.protocol.charter import read_charter
from dragonraid.p2p.protocol.table import game_id

from .entrants import commit
from .errors import EventError
from .event import Event
from .messages import Enter, Minuted, Reveal, Sign, UpToDate, Withdraw, unwrap, wrap

_PATIENCE: Final = 600  # Seconds for an organiser's process to come back.


class Attendance:
    """It works every pairing and Army out from the minutes, and signs no charter that differs."""

    def __init__(
        self,
        identity: Identity,
        name: str,
        network: Network,
        shelf: Shelf,
        invite: Invite,
        show: Callable[[Event | Notice], None],
    ) -> None:
        self._identity, self._name, self._network = identity, name, network
        self._shelf, self._invite, self._show = shelf, invite, show
        # Ed25519 is deterministic, so this part of the draw survives a restart without a file.
        self._value = digest("draw value", identity.sign(digest("draw", invite.pin)))
        self._withdrawing = trio.Event()
        self._played: set[bytes] = set()
        self._next: Ticket | None = None
        self._heard = trio.current_time()
        self.event: Event | None = None

    def withdraw(self) -> None:
        self._withdrawing.set()

    async def run(self, play: Callable[[Ticket], Awaitable[None]]) -> Event:
        """Return when the event has ended. Raises `PeerError` or `EventError`."""
        while True:
            start = self._heard = trio.current_time()
            while error := await self._visit():
                if trio.current_time() - self._heard > _PATIENCE:
                    raise PeerError(f"The organiser could not be reached ({error}); join again.")
                if self._heard >= start:
                    self._show(
                        Notice(f"The link to the organiser is down ({error}); reconnecting.")
                    )
                start = trio.current_time()
                await trio.sleep(RETRY)
            assert self.event is not None
            if (ticket := self._next) is None:
                return self.event
            self._next = None
            self._played.add(ticket.game)
            await play(ticket)

    async def _visit(self) -> LinkLost | None:
        """Follow the minutes until there is a game to play, or the event has ended."""
        nonce, known = secrets.token_bytes(16), len(self.event.records) if self.event else 0
        try:
            channel = await self._network.dial(self._invite.endpoints, self._invite.pin)
            try:
                await channel.send(
                    wrap(Enter(self._invite.secret, self._name, commit(self._value), nonce, known))
                )
                await channel.converse(
                    partial(self._listen, channel, nonce), partial(self._leave, channel)
                )
            finally:
                self._heard = trio.current_time()
                await channel.close()
        except LinkLost as error:
            return error
        return None

    async def _leave(self, channel: Channel) -> None:
        await self._withdrawing.wait()
        await channel.send(wrap(Withdraw()))
        await trio.sleep_forever()

    async def _listen(self, channel: Channel, nonce: bytes) -> None:
        while True:
            if isinstance(message := await channel.receive(), Refusal):
                raise PeerError(message.reason)
            match unwrap(message), self.event:
                case Minuted(record), None:
                    self.event = Event(record)
                    if self.event.founded.organiser != channel.key:
                        raise EventError("The organiser sent somebody else's event.")
                case Minuted(record), Event() as event:
                    event.accept(record)
                case UpToDate(charter), Event() as event:
                    self._show(event)
                    if await self._act(channel, event, charter, nonce):
                        return
                case _:
                    raise LinkLost("it sent a message that has no place here")

    async def _act(
        self, channel: Channel, event: Event, charter: Record | None, nonce: bytes
    ) -> bool:
        """True if there is nothing more to wait for here."""
        state = event.state
        if (entrant := state.keyed(self._identity.key)) is None:
            return state.ended
        if state.closed and not state.started:
            await channel.send(wrap(Reveal(self._value)))
        bout = state.table_of(entrant)
        if bout and bout.game and bout.game not in self._played:
            self._next = self._ticket(bout.game)
            if self._next is None:
                raise EventError("Your seat's secret is on the machine where this game began.")
        elif bout and charter and not bout.game:
            try:
                proposed = read_charter(charter)
            except (Refused, Unsupported) as error:
                raise EventError(f"The organiser proposed an unusable game ({error}).") from None
            if (
                not event.is_charter_of(bout, proposed)
                or nonce != proposed.players[bout.present.index(entrant)].nonce
            ):
                return False  # It is out of date, or false; either way it gets no signature.
            self._ticket(game_id(charter), new=True)
            await channel.send(wrap(Sign(self._identity.sign(charter.message(b"")))))
        return bool(self._next) or state.ended

    def _ticket(self, game: bytes, *, new: bool = False) -> Ticket | None:
        with closing(self._shelf.open(game, self._identity.key)) as journal:
            if new and not journal.notes():
                invite = str(replace(self._invite, secret=bytes(SECRET_BYTES)))
                journal.note(
                    Ticket(game, self._name, secrets.token_bytes(32), invite, None, event=True)
                )
            return next((note for note in journal.notes() if isinstance(note, Ticket)), None)
