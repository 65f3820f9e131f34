"""A seat's two files for one game: the replay, which is safe to share, and its secrets."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from dragonraid.p2p import Malformed, Record
from dragonraid.p2p.net.errors import PeerError
from dragonraid.p2p.net.storage import NOTES, Note

from .format import REPLAY, SEAT, Damaged, Format, Frames, NotAReplay, write_records
from .framing import END, frame


def open_private(path: str, flags: int) -> int:
    """An opener for files that only their owner may read."""
    return os.open(path, flags, 0o600)


class _AppendOnly:
    """A file of frames. Opening it drops a last frame that a crash left half written."""

    def __init__(self, path: Path, format: Format, *, private: bool) -> None:
        self._file = open(path, "a+b", buffering=0, opener=open_private if private else None)  # noqa: SIM115
        try:
            self.payloads = self._read(path, format)
        except BaseException:
            self._file.close()
            raise

    def _read(self, path: Path, format: Format) -> list[bytes]:
        if path.stat().st_size < len(format.header):
            self._file.truncate(0)
            self.write(format.header)
        with path.open("rb") as file:
            frames = Frames(file, format)
            payloads = list(frames)
        self._file.truncate(frames.whole_until)
        return payloads

    def write(self, data: bytes, *, durably: bool = False) -> None:
        """All of `data` or, if the disk is full, none of it."""
        size = self._file.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[self._file.write(data) :]
            if durably:
                os.fsync(self._file.fileno())
        except OSError:
            self._file.truncate(size)
            raise

    def close(self) -> None:
        self._file.close()


class FileJournal:
    """Only one process at a time may hold it, since two would sign different moves."""

    def __init__(self, replay: Path, seat: Path) -> None:
        """Raises `PeerError` or `OSError`."""
        self._path, self._seat_path = replay, seat
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(seat.with_suffix(".lock"), blocking=False))
                self._replay = _AppendOnly(replay, REPLAY, private=False)
                stack.callback(lambda: self._replay.close())
                self._seat = _AppendOnly(seat, SEAT, private=True)
                stack.callback(self._seat.close)
                self._records = list(map(Record.decode, self._replay.payloads))
                self._notes = list(map(NOTES.decode, self._seat.payloads))
            except Timeout:
                raise PeerError("That seat is open in another window; close it first.") from None
            except (NotAReplay, Damaged, Malformed) as error:
                raise PeerError(f"The saved game {replay} is damaged ({error}).") from None
            self._replay.payloads.clear()
            self._opened = stack.pop_all()

    @property
    def location(self) -> str:
        return str(self._path)

    def records(self) -> Sequence[Record]:
        return self._records

    def notes(self) -> Sequence[Note]:
        return self._notes

    def append(self, record: Record, durably: bool) -> None:
        self._replay.write(frame(record.encode()), durably=durably)
        self._records.append(record)

    def note(self, note: Note) -> None:
        self._seat.write(frame(NOTES.encode(note)), durably=True)
        self._notes.append(note)

    def replace(self, records: Sequence[Record]) -> None:
        if not set(self._records) <= set(records):
            names = (self._path.with_suffix(f".branch{number}") for number in count(1))
            next(name for name in names if not name.exists()).write_bytes(self._path.read_bytes())
        self._replay.close()
        write_records(self._path, records, closed=False)
        self._replay = _AppendOnly(self._path, REPLAY, private=False)
        self._replay.payloads.clear()
        self._records = list(records)

    def finish(self) -> None:
        self._replay.write(END, durably=True)

    def close(self) -> None:
        self._opened.close()
