"""This is what a peer needs from a disk. If a method raises `OSError`, the game adjourns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Protocol

from ..protocol.codec import Codec, Size
from ..protocol.entries import MAX_PLAYERS, Hash, Name, Record
from .messages import Logged, PlayerAddresses
from .transport.addresses import ListenAddress


@dataclass(frozen=True, slots=True)
class SeatSecret:
    """With this secret and the log, a player can return to their seat and read their cards."""

    tag = "ticket"
    game: Hash
    name: Name
    seed: Hash
    invite: str
    """This is empty for a game against bots alone."""
    listen_address: ListenAddress | None
    """This is where the host listens. It is None in a guest's file."""
    event: bool = False
    """The invite is an organiser's, who forwards and witnesses the game."""


@dataclass(frozen=True, slots=True)
class Banks:
    """These are the seconds in each player's time bank, by this seat's own count."""

    tag = "banks"
    seconds: Annotated[tuple[int, ...], Size(0, MAX_PLAYERS)]


Note = SeatSecret | Logged | PlayerAddresses | Banks
"""A seat's private file holds its secret, all that it signed, others' addresses, and the clocks."""

NOTES: Final = Codec[Note](Note)


class Journal(Protocol):
    """A journal is one seat's files for one game: the replay, and the seat's private notes."""

    @property
    def location(self) -> str:
        """Where a player finds the replay."""

    def records(self) -> Sequence[Record]:
        """Return the records of the log that were written whole."""

    def notes(self) -> Sequence[Note]: ...

    def append(self, record: Record, durably: bool) -> None:
        """Add a record.

        Unless it is written `durably`, a power cut may lose it and all later ones.
        """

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
        """Open the files of the seat with this key, and make them if they are new."""
