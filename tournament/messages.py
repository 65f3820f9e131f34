"""What an entrant and the organiser send each other between games, inside parcels."""

from dataclasses import dataclass
from typing import Annotated, Final

from dragonraid.p2p import Malformed, Record
from dragonraid.p2p.net.errors import LinkLost
from dragonraid.p2p.net.messages import EventMessage, Message, Secret
from dragonraid.p2p.protocol.codec import Codec, Size
from dragonraid.p2p.protocol.entries import Hash, Name

from .minutes import DrawPart, Signed

MAX_OBJECTION: Final = 1000
MAX_ENTRANT_MESSAGE: Final = (
    4 * MAX_OBJECTION + 64
)  # In bytes, from an entrant. No other is as long.


@dataclass(frozen=True, slots=True)
class Enter:
    """The greeting. Only a key that the event does not know needs the secret.

    The organiser answers with the first minute, and the entrant then sends `Commit`.
    """

    tag = "attend"
    secret: Secret
    name: Name
    nonce: Annotated[bytes, Size(16, 16)]
    """For the next charter."""
    minutes: int
    """How many the entrant has."""


@dataclass(frozen=True, slots=True)
class Commit:
    tag = "commit"
    commitment: Hash
    signature: Signed


@dataclass(frozen=True, slots=True)
class Reveal:
    tag = "reveal"
    part: DrawPart


@dataclass(frozen=True, slots=True)
class Sign:
    tag = "sign"
    signature: Signed


@dataclass(frozen=True, slots=True)
class Object:
    """The minutes do not agree with what the entrant knows."""

    tag = "object"
    reason: Annotated[str, Size(1, MAX_OBJECTION)]


@dataclass(frozen=True, slots=True)
class Withdraw:
    tag = "withdraw"
    signature: Signed


@dataclass(frozen=True, slots=True)
class Minuted:
    tag = "minute"
    record: Record


@dataclass(frozen=True, slots=True)
class UpToDate:
    tag = "up-to-date"
    head: Hash
    charter: Record | None
    """That of the entrant's table, if it waits for their signature."""


Payload = Enter | Commit | Reveal | Sign | Object | Withdraw | Minuted | UpToDate
_PAYLOADS: Final = Codec[Payload](Payload)


def wrap(message: Payload) -> EventMessage:
    return EventMessage(_PAYLOADS.encode(message))


def unwrap(message: Message) -> Payload:
    """Raises `LinkLost`."""
    try:
        return _PAYLOADS.decode(message.data if isinstance(message, EventMessage) else b"")
    except Malformed:
        raise LinkLost("it sent a message that has no place in a tournament") from None
