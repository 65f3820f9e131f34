"""Everything that a log can hold. docs/protocol.md is the specification."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Final

import msgpack

from ..crypto.elgamal import ProvedKey, ProvedRelock, ProvedShares
from ..crypto.group import Scalar
from ..crypto.hashing import digest
from ..crypto.identity import Identity
from ..crypto.shuffle import ProvedShuffle
from .codec import Codec, Malformed, Size

PROTOCOL: Final = 2  # The version of every new game.

MAX_PLAYERS: Final = 16
MAX_NAME: Final = 32
MAX_CHAT: Final = 300
MAX_BODY: Final = 192 * 1024  # Of a signed entry: room for the shuffles of 1,200 cards.
MAX_RECORD: Final = 2 * MAX_BODY + 4096  # A foul wraps two.
MAX_LOG: Final = 200 * 1024 * 1024  # A live peer keeps the log in memory, to serve latecomers.

Hash = Annotated[bytes, Size(32, 32)]
Key = Annotated[bytes, Size(32, 32)]
Name = Annotated[str, Size(1, MAX_NAME)]
ShortText = Annotated[str, Size(0, 64)]


@dataclass(frozen=True, slots=True)
class Signature:
    signer: int
    """A player's index in the charter, or one past the last for the witness."""
    value: Annotated[bytes, Size(64, 64)]


@dataclass(frozen=True, slots=True)
class Record:
    """An entry as it is sent and stored. The body is signed and hashed exactly as it came."""

    body: Annotated[bytes, Size(1, MAX_RECORD - 2048)]
    signatures: Annotated[tuple[Signature, ...], Size(0, MAX_PLAYERS + 1)] = ()

    @classmethod
    def decode(cls, data: bytes) -> Record:
        """Raises `Malformed`. No signature covers the envelope, so it has only one spelling."""
        record = _RECORDS.decode(data)
        if record.encode() != data:
            raise Malformed("its envelope is not in the shortest form")
        return record

    def encode(self) -> bytes:
        return _RECORDS.encode(self)

    def signed(self, identity: Identity, signer: int, game: bytes) -> Record:
        """With one more signature. `game` is the game's id, or empty for the charter."""
        return self.with_signature(Signature(signer, identity.sign(self.message(game))))

    def with_signature(self, signature: Signature) -> Record:
        by_signer = {each.signer: each for each in (*self.signatures, signature)}
        return Record(self.body, tuple(by_signer[signer] for signer in sorted(by_signer)))

    def message(self, game: bytes) -> bytes:
        return digest("entry", game, self.body)

    @property
    def opening(self) -> tuple[object, object]:
        """The body's tag and first field, unchecked. It saves decoding a shuffle to sort it."""
        unpacker = msgpack.Unpacker(max_buffer_size=128, max_array_len=0, max_map_len=0)
        unpacker.feed(self.body[:128])
        items: list[object] = []
        with suppress(ValueError, msgpack.UnpackException):
            unpacker.read_array_header()
            while len(items) < 2:
                items.append(unpacker.unpack())
        tag, first, *_ = (*items, None, None)
        return tag, first

    @property
    def signers(self) -> list[int]:
        return [signature.signer for signature in self.signatures]


# The first entry.


@dataclass(frozen=True, slots=True)
class Setting:
    name: ShortText
    value: ShortText


@dataclass(frozen=True, slots=True)
class CharterPlayer:
    key: Key
    name: Name
    nonce: Annotated[bytes, Size(16, 16)]
    runner: int | None = None
    """For a bot, the index in the charter of the person or witness who runs it."""
    level: ShortText = ""
    start: int | None = None
    """The starting value, such as an Army, if it is not the game's own."""


@dataclass(frozen=True, slots=True)
class Clocks:
    """In seconds. A `move` of 0 lets players think for as long as they like."""

    move: int = 90
    bank: int = 600
    grace: int = 90


@dataclass(frozen=True, slots=True)
class Terms:
    """What a player accepts in taking a seat."""

    game: ShortText
    rules: int
    settings: Annotated[tuple[Setting, ...], Size(0, 64)]
    clocks: Clocks = Clocks()
    survivors: int = 1
    witness: Key | None = None
    material: Annotated[str, Size(0, 65536)] = ""
    context: Annotated[bytes, Size(0, 1024)] = b""


@dataclass(frozen=True, slots=True)
class Charter:
    tag = "charter"
    protocol: int
    terms: Terms
    players: Annotated[tuple[CharterPlayer, ...], Size(1, MAX_PLAYERS)]
    date: int
    """Unix time by the host's clock. Nobody checks it."""

    def person(self, signer: int) -> int:
        """Who answers for a signer: a bot's runner, or else the signer."""
        runner = self.players[signer].runner if signer < len(self.players) else None
        return signer if runner is None else runner


# What a player does when it is due.


@dataclass(frozen=True, slots=True)
class DealKey:
    tag = "key"
    key: ProvedKey


@dataclass(frozen=True, slots=True)
class Shuffled:
    """One shuffle for each pile; also a seat's mix of its own cards."""

    tag = "shuffle"
    piles: tuple[ProvedShuffle, ...]


@dataclass(frozen=True, slots=True)
class Shared:
    tag = "shares"
    shares: ProvedShares


@dataclass(frozen=True, slots=True)
class Relocked:
    tag = "relock"
    cards: tuple[ProvedRelock, ...]


@dataclass(frozen=True, slots=True)
class Committed:
    tag = "commit"
    commitment: Hash


@dataclass(frozen=True, slots=True)
class Revealed:
    """It commits to the next roll too, so that most rolls take one exchange."""

    tag = "reveal"
    value: Hash
    commitment: Hash


@dataclass(frozen=True, slots=True)
class Moved:
    tag = "move"
    text: Annotated[str, Size(1, 1000)]
    opened: tuple[int, ...]
    shares: ProvedShares | None
    """For the cards in `opened`, if there are any."""


Act = DealKey | Shuffled | Shared | Relocked | Committed | Revealed | Moved


@dataclass(frozen=True, slots=True)
class Link:
    """An act, on the main chain or on a deal's side chain."""

    tag = "link"
    parent: Hash
    summary: Annotated[bytes, Size(0, 8)]
    act: Act


# Interruptions, which move the head out of turn.


@dataclass(frozen=True, slots=True)
class Foul:
    """One signed entry that breaks the rules, or two that conflict. It needs no signature."""

    tag = "foul"
    parent: Hash
    evidence: Annotated[tuple[Record, ...], Size(1, 2)]


@dataclass(frozen=True, slots=True)
class Timeout:
    tag = "timeout"
    parent: Hash
    absent: Annotated[tuple[int, ...], Size(1, MAX_PLAYERS)]


@dataclass(frozen=True, slots=True)
class Leave:
    """A player forfeits by choice."""

    tag = "leave-at"
    parent: Hash


@dataclass(frozen=True, slots=True)
class LeaveFrom:
    """The leave of protocol version 1, which counts at any head from this height on."""

    tag = "leave"
    height: int


@dataclass(frozen=True, slots=True)
class LastRound:
    tag = "last-round"
    parent: Hash


# Remarks, which never move the head. Each player numbers theirs, so that none counts twice.


@dataclass(frozen=True, slots=True)
class Chat:
    tag = "chat"
    text: Annotated[str, Size(1, MAX_CHAT)]


@dataclass(frozen=True, slots=True)
class Adjourn:
    """A vote to stop for the day, which stands until it is taken back or all have agreed."""

    tag = "adjourn"
    agreed: bool


@dataclass(frozen=True, slots=True)
class Disclosure:
    """After the game, a player's secret card key for one deal."""

    tag = "disclose"
    deal: int
    secret: Scalar


@dataclass(frozen=True, slots=True)
class Countersign:
    """The signer's game ended at this head. Their program says so by itself."""

    tag = "countersign"
    head: Hash


@dataclass(frozen=True, slots=True)
class Accept:
    """By their own choice, a person accepts an end that came early or by their timeout."""

    tag = "accept"
    head: Hash


RemarkContent = Chat | Adjourn | Disclosure | Countersign | Accept


@dataclass(frozen=True, slots=True)
class Remark:
    tag = "remark"
    number: int
    content: RemarkContent


Entry = Charter | Link | Foul | Timeout | Leave | LeaveFrom | LastRound | Remark

ENTRIES: Final = Codec[Entry](Entry)
_RECORDS: Final = Codec[Record](Record)


def unsigned(entry: Entry) -> Record:
    return Record(ENTRIES.encode(entry))
