"""The organiser's connections to entrants between games."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Final

import trio

from dragonraid.p2p import Record
from dragonraid.p2p.crypto.identity import is_signed
from dragonraid.p2p.net.errors import LinkLost
from dragonraid.p2p.net.messages import Refusal
from dragonraid.p2p.net.transport.channel import MAX_GREETING, SILENCE, Channel, patience

from .. import messages
from ..draw import commit, commitment_message, value_message
from ..errors import EventError
from ..event import head_of
from ..messages import unwrap, wrap
from ..minutes import CheckedIn, DrawPart, Entered, Left, UnsignedCheckIn, Withdrew
from .minute_writer import MinuteWriter

_MAX_STRANGERS: Final = 16
_MAX_COMMITMENTS: Final = 4  # Each new commitment adds a minute, so an entrant gets few in a run.
_MAX_OBJECTIONS: Final = 16  # Only this many from each entrant are shown in one run.


@dataclass(eq=False)
class ConnectedClient:
    channel: Channel
    greeting: messages.Enter
    commit: messages.Commit
    charter: Record | None = None
    signature: bytes | None = None
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


class CheckIn:
    """Checks entrants in, sends them the minutes, and collects what they sign."""

    def __init__(self, writer: MinuteWriter) -> None:
        self._writer = writer
        self.clients: dict[bytes, ConnectedClient] = {}
        """Everyone who is connected, by their key."""
        self.reveals: dict[int, DrawPart] = {}
        self._objections: Counter[int] = Counter()
        self._commitments: Counter[int] = Counter()

    def waiting(self, entrant: int) -> ConnectedClient | None:
        """Return an entrant's connection, if they are here and ready for a table."""
        return self.clients.get(self._writer.state.entrants[entrant].key or b"")

    def strangers(self) -> list[ConnectedClient]:
        """List the clients who gave an entrant's name but have another key."""
        known = {entrant.key for entrant in self._writer.state.entrants}
        return [client for key, client in self.clients.items() if key not in known]

    def check_in(self, entrant: int, client: ConnectedClient) -> None:
        """Record that a client's key plays as this entrant. Raises `EventError`."""
        key, own = client.channel.key, self._writer.store.home.keys()
        event, commitment = self._writer.event, client.commit.commitment
        known = event.state.entrants[entrant]
        new = known.key not in (None, key)
        declared = key in own and (new or not known.own)
        if event.founded.version == 1:
            self._writer.do(UnsignedCheckIn(entrant, key, commitment, declared, new))
        else:
            signature = client.commit.signature
            self._writer.do(CheckedIn(entrant, key, commitment, signature, declared, new))

    async def serve(self, channel: Channel, greeting: messages.Enter) -> None:
        """Admit a client, and talk to it until it leaves. Raises `LinkLost`."""
        writer = self._writer
        invited = secrets.compare_digest(greeting.secret, writer.secrets.invite)
        if not invited and writer.state.keyed(channel.key) is None:
            refusal = "That invite does not admit you; ask the organiser for the event's."
            return await channel.finish(Refusal(refusal))
        client = ConnectedClient(channel, greeting, await self._ask_for_commitment(channel))
        await channel.hold(lambda: writer.changed.until(lambda: self._may_enter(channel.key)))
        try:
            self._admit(client, invited)
        except EventError as error:
            return await channel.finish(Refusal(str(error)))
        if earlier := self.clients.get(channel.key):
            earlier.scope.cancel()
        self.clients[channel.key] = client
        writer.changed.fire()
        try:
            with client.scope:
                await channel.converse(partial(self._inform, client), partial(self._listen, client))
        finally:
            if self.clients.get(channel.key) is client:
                del self.clients[channel.key]
            writer.changed.fire()

    async def _ask_for_commitment(self, channel: Channel) -> messages.Commit:
        event = self._writer.event
        await channel.send(wrap(messages.Minuted(event.records[0])))
        with patience(SILENCE, "it stalled"):
            message = unwrap(await channel.receive(MAX_GREETING))
        if not isinstance(message, messages.Commit) or not is_signed(
            channel.key, commitment_message(event.id, message.commitment), message.signature
        ):
            raise LinkLost("it did not sign its check-in")
        return message

    def _may_enter(self, key: bytes) -> bool:
        """During the draw, only an entrant who has a part in it may come in."""
        state = self._writer.state
        entrant = state.keyed(key)
        committed = entrant is not None and state.entrants[entrant].checked_in
        return state.started or not state.closed or committed

    def _admit(self, client: ConnectedClient, invited: bool) -> None:
        state, greeting = self._writer.state, client.greeting
        entrant = state.keyed(client.channel.key)
        if entrant is None:
            if not invited:
                raise EventError("The organiser has given your place to another key.")
            if (entrant := state.named(greeting.name)) is None:
                self._writer.do(Entered(greeting.name))
                entrant = len(state.entrants) - 1
            elif state.entrants[entrant].level:
                raise EventError("A bot has that name; join with another --name.")
            elif state.entrants[entrant].key:
                if len(self.strangers()) >= _MAX_STRANGERS:
                    raise EventError("Too many are waiting for the organiser.")
                return
        if not state.entrants[entrant].checked_in:
            self.check_in(entrant, client)
        elif self._may_commit_again(entrant, client):
            self._commitments[entrant] += 1
            self.check_in(entrant, client)

    def _may_commit_again(self, entrant: int, client: ConnectedClient) -> bool:
        """An entrant on another machine has a new value, which counts until the entries close."""
        state = self._writer.state
        return (
            state.plan.seeding == "draw"
            and not state.closed
            and state.entrants[entrant].commitment != client.commit.commitment
            and self._commitments[entrant] < _MAX_COMMITMENTS
        )

    async def _inform(self, client: ConnectedClient) -> None:
        writer, sent = self._writer, client.greeting.minutes
        told: object = None
        admitted = len(writer.event.records)
        await writer.changed.until(lambda: writer.saved >= admitted)
        while True:
            change = writer.changed.next
            while sent < writer.saved:
                await client.channel.send(wrap(messages.Minuted(writer.event.records[sent])))
                sent += 1
            if told != (sent, client.charter) and (writer.all_saved or not client.charter):
                told = sent, client.charter
                head = head_of(writer.event.records[min(sent, writer.saved) - 1])
                await client.channel.send(wrap(messages.UpToDate(head, client.charter)))
            await change.wait()

    async def _listen(self, client: ConnectedClient) -> None:
        writer, key = self._writer, client.channel.key
        while True:
            message = unwrap(await client.channel.receive(messages.MAX_ENTRANT_MESSAGE))
            event, state = writer.event, writer.state
            if (entrant := state.keyed(key)) is None:
                raise LinkLost("it has not been admitted")
            match message:
                case messages.Reveal(part) if (
                    commit(part.value) == state.entrants[entrant].commitment
                ):
                    revealing = value_message(event.closing, part.value)
                    if event.drawing and is_signed(key, revealing, part.signature):
                        self.reveals[entrant] = part
                case messages.Object(reason):
                    self._objections[entrant] += 1
                    if self._objections[entrant] <= _MAX_OBJECTIONS:
                        writer.tell(f"{state.entrants[entrant].name} objects: {reason}")
                case messages.Sign(value):
                    if client.charter and is_signed(key, client.charter.message(b""), value):
                        client.signature = value
                case messages.Withdraw(signature):
                    signed = is_signed(key, event.withdrawal_message(key), signature)
                    if signed and entrant not in state.gone and not state.ended:
                        writer.do(
                            Left(entrant, False, "at their own wish")
                            if event.founded.version == 1
                            else Withdrew(entrant, key, signature)
                        )
                case _:
                    raise LinkLost("it sent a message that has no place here")
            writer.changed.fire()
