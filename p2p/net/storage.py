"""What a peer needs from a disk. Any method may raise `OSError`, and the game then adjourns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Protocol

from ..protocol.codec import Codec, Size
from ..protocol.entries import MAX_PLAYERS, Hash, Name, Record
from .messages import Logged, PlayerAddresses
from .transport.addresses import ListenAddress


@dataclass(frozen=True, slots=True)
class SeatSecret:
    """The secret that, with the log, restores a seat."""

    tag = "ticket"
    game: Hash
    name: Name
    seed: Hash
    invite: str
    """Empty for a game against bots alone."""
    listen_address: ListenAddress | None
    """Those of the host."""
    event: bool = False
    """The invite is an organiser's, who forwards and witnesses the game."""


@dataclass(frozen=True, slots=True)
class Banks:
    """The seconds in each player's time bank, by this seat's own count."""

    tag = "banks"
    seconds: Annotated[tuple[int, ...], Size(0, MAX_PLAYERS)]


Note = SeatSecret | Logged | PlayerAddresses | Banks
"""In a seat's private file: its ticket, all that it signed, where others listen, and the clocks."""

NOTES: Final = Codec[Note](Note)


class Journal(Protocol):
    """One seat's files for one game."""

    @property
    def location(self) -> str:
        """Where a player finds the replay."""

    def records(self) -> Sequence[Record]:
        """The log as far as it was written whole."""

    def notes(self) -> Sequence[Note]: ...

    def append(self, record: Record, durably: bool) -> None:
        """Unless it is written `durably`, a power cut may lose it and all that follows."""

    def sync(self) -> None:
        """Make every record that has been appended survive a power cut."""

    def note(self, note: Note) -> None:
        """Once this returns, the note survives a crash."""

    def replace(self, records: Sequence[Record]) -> None:
        """Move to another branch of the log, keeping the old one aside."""

    def keep_aside(self, records: Sequence[Record]) -> str:
        """Store another branch of the log as evidence, and return where it is."""

    def finish(self) -> None:
        """Mark the replay as whole."""

    def close(self) -> None: ...


class JournalStore(Protocol):
    def open(self, game: bytes, key: bytes) -> Journal:
        """The files of the seat with this key, made if they are new."""
