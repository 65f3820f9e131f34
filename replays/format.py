"""The format of replays, seat files and minutes: a header, and then checksummed frames."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Final

from dragonraid.p2p import Charter, Malformed, Record
from dragonraid.p2p.protocol.entries import ENTRIES, MAX_LOG, MAX_RECORD

from .disk import check_file, write_whole
from .framing import END, frame, size_in

MAX_FRAME: Final = MAX_RECORD + 1024
MAX_FILE: Final = 2 * MAX_LOG  # This leaves ample room for a full log's signatures and frames.
TOO_LARGE: Final = f"is larger than the limit of {MAX_FILE // 2**20} MB"


class NotAReplay(ValueError):
    """A file cannot be read at all. The message, such as "is empty", follows the file's name."""


class NewerVersion(NotAReplay):
    """The file is in a later version of the format than this dragonraid reads."""


class Damaged(ValueError):
    """A frame's bytes have changed."""


@dataclass(frozen=True, slots=True)
class FileFormat:
    noun: str
    magic: bytes
    version: int

    @property
    def header(self) -> bytes:
        return self.magic + self.version.to_bytes(2)

    def encode(self, payloads: Iterable[bytes], *, closed: bool) -> bytes:
        """Return a whole file of this format. A `closed` file ends with the mark `END`."""
        return b"".join([self.header, *map(frame, payloads), END * closed])


# As in PNG, the high byte and the line endings show a file that was copied as text.
REPLAY: Final = FileFormat("replay", b"\x89DRAID\r\n\x1a\n", 1)
SEAT: Final = FileFormat("seat file", b"\x89DSEAT\r\n\x1a\n", 1)


class Frames:
    """Reads one frame at a time, so memory does not grow with the file."""

    def __init__(self, file: BinaryIO, format: FileFormat) -> None:
        """Read the header, and raise `NotAReplay` unless it is that of this format and version."""
        self._file = file
        header = file.read(len(format.header))
        if not header:
            raise NotAReplay("is empty")
        if not format.magic.startswith(header[: len(format.magic)]):
            raise NotAReplay(f"is not a dragonraid {format.noun}")
        version = int.from_bytes(header[len(format.magic) :])
        if len(header) == len(format.header) and version != format.version:
            clash = f"has format version {version}, and this dragonraid reads version"
            if version > format.version:
                raise NewerVersion(f"{clash} {format.version}; upgrade dragonraid to open it")
            raise NotAReplay(f"{clash} {format.version}")
        self.whole_until = len(header)
        """The offset at which the last whole frame ends, not counting `END`."""
        self.closed = False
        """Whether the file ended with `END`."""

    def __iter__(self) -> Iterator[bytes]:
        """Yield each payload, stopping quietly at a cut. Raises `Damaged` or `NotAReplay`."""
        while len(prefix := self._file.read(8)) == 8:
            if (size := size_in(prefix)) is None or size > MAX_FRAME:
                raise Damaged("Its length is damaged.")
            if self.whole_until + size > MAX_FILE:
                raise NotAReplay(TOO_LARGE)
            rest = self._file.read(size + 4)
            if len(rest) < size + 4:
                return
            if frame(rest[:size]) != prefix + rest:
                raise Damaged("Its bytes do not match their checksum.")
            if not size:
                if self._file.read(1):
                    raise Damaged("It follows the mark that ends the file.")
                self.closed = True
                return
            self.whole_until += len(prefix) + len(rest)
            yield rest[:size]


def read_records(path: Path) -> Iterator[Record]:
    """Yield a replay's records unchecked, as far as they can be read. Raises `NotAReplay`."""
    with path.open("rb") as file, suppress(Damaged, Malformed):
        yield from map(Record.decode, Frames(file, REPLAY))


def charter_in(path: Path) -> Charter | None:
    """Return a replay's charter without checking it, or None if it cannot be read."""
    with suppress(NotAReplay, Malformed, OSError, StopIteration):
        check_file(path)
        if isinstance(entry := ENTRIES.decode(next(read_records(path)).body), Charter):
            return entry
    return None


def encode_records(records: Iterable[Record], *, closed: bool) -> bytes:
    return REPLAY.encode(map(Record.encode, records), closed=closed)


def write_records(path: Path, records: Iterable[Record], *, closed: bool) -> None:
    """Durably write the whole file or, if anything fails, leave the old one."""
    write_whole(path, encode_records(records, closed=closed))
