"""The data folder: identity keys, replays, and the secrets of seats."""

import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from dragonraid.p2p import Malformed
from dragonraid.p2p.crypto.identity import Identity, key_hash
from dragonraid.p2p.net.storage import NOTES, Ticket

from .folder import SUFFIX, Folder, is_closed
from .format import SEAT, Damaged, Frames, NotAReplay
from .journal import FileJournal


class HomeError(Exception):
    """Something in the data folder is missing or unusable. The message says what to do."""


@dataclass(frozen=True, slots=True)
class SavedSeat:
    id: str
    ticket: Ticket
    finished: bool


class Home(Folder):
    """File names are made of hashes alone, so no player's text can steer a path."""

    def identity(self, name: str) -> Identity:
        """The key of the player with this name, made on first use."""
        path = self._key_path(name)
        if not path.exists():
            self.keep_identity(name, Identity.generate())
        try:
            return Identity.from_pem(path.read_bytes())
        except (ValueError, TypeError):
            raise HomeError(f"The key {path} is damaged; import a copy, or move it away.") from None

    def has_identity(self, name: str) -> bool:
        return self._key_path(name).exists()

    def keys(self) -> set[bytes]:
        """The public keys of all who play from this folder."""
        keys = set()
        for path in self._folder("keys").glob("*.pem"):
            with suppress(ValueError, TypeError):
                keys.add(Identity.from_pem(path.read_bytes()).key)
        return keys

    def keep_identity(self, name: str, identity: Identity) -> bool:
        """False if the name has a key already, which is never overwritten."""
        path = self._key_path(name)
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(identity.to_pem())
            draft.flush()
            os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)  # Unlike a rename, it fails if another process was first.
        except FileExistsError:
            return False
        finally:
            os.unlink(draft.name)
        return True

    def retire_identity(self, name: str) -> Path:
        """Move a name's key aside, and return where it is now."""
        path = self._key_path(name)
        return path.replace(path.with_suffix(f".{sha256(path.read_bytes()).hexdigest()[:8]}.old"))

    def open(self, game: bytes, key: bytes) -> FileJournal:
        replay = self.replay_of(game, key)
        return FileJournal(replay, self._folder("seats") / f"{replay.stem}.seat")

    def replay_of(self, game: bytes, key: bytes) -> Path:
        return self._replay_path(f"{game.hex()[:12]}-{key_hash(key).hex()[:6]}")

    def replays(self) -> list[Path]:
        """The latest first."""
        paths = self._folder("replays").glob(f"*{SUFFIX}")
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)

    def find_replay(self, name: str) -> Path:
        """A file's path, or the start of a game's id."""
        if name and Path(name).exists():
            return Path(name)
        found = [path for path in self.replays() if name and path.stem.startswith(name.lower())]
        if not found:
            raise HomeError(f"There is no file or saved game called {name}.")
        if len({path.stem.partition("-")[0] for path in found}) > 1:
            raise HomeError(f"Several saved games start with {name}; give more of the id.")
        return max(found, key=lambda path: (is_closed(path), path.stat().st_size))

    def seats(self) -> list[SavedSeat]:
        """Every seat that has been taken from this folder, the latest first."""
        paths = self._folder("seats").glob("*.seat")
        latest = sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
        return [
            SavedSeat(path.stem, ticket, is_closed(self._replay_path(path.stem)))
            for path in latest
            if (ticket := _ticket_in(path))
        ]

    def tickets(self, game: bytes) -> list[Ticket]:
        """Those of the seats that were played from this folder in a game."""
        paths = sorted(self._folder("seats").glob(f"{game.hex()[:12]}-*.seat"))
        return [ticket for ticket in map(_ticket_in, paths) if ticket and ticket.game == game]

    def _key_path(self, name: str) -> Path:
        spelling = unicodedata.normalize("NFKC", name).casefold()
        return self._folder("keys") / f"{sha256(spelling.encode()).hexdigest()[:24]}.pem"


def _ticket_in(path: Path) -> Ticket | None:
    try:
        with path.open("rb") as file:
            first = next(map(NOTES.decode, Frames(file, SEAT)), None)
    except (NotAReplay, Damaged, Malformed):
        return None
    return first if isinstance(first, Ticket) else None
