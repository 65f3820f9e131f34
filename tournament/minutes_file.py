"""The file of an event's minutes, which is kept in an export and in each entrant's data folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from dragonraid.p2p import Malformed, Record
from dragonraid.replays.format import Damaged, FileFormat, Frames, NotAReplay

from .errors import EventError

MINUTES_FORMAT: Final = FileFormat("event's minutes", b"\x89DEVNT\r\n\x1a\n", 1)
MINUTES_FILE: Final = "event.minutes"
OTHER_MINUTES_FILE: Final = "other.minutes"
"""A second copy of the minutes, which `tournament verify` compares with the first."""


def encode_minutes(records: Iterable[Record]) -> bytes:
    return MINUTES_FORMAT.encode(map(Record.encode, records), closed=True)


def read_minutes(path: Path) -> Iterator[Record]:
    """Yield the records unchecked. Damage raises `EventError` after the last whole one."""
    try:
        with path.open("rb") as file:
            frames = Frames(file, MINUTES_FORMAT)
            yield from map(Record.decode, frames)
    except NotAReplay as error:
        raise EventError(f"{path} {error}.") from None
    except (Damaged, Malformed):
        raise EventError(f"{path} is damaged.") from None
    if not frames.closed:
        raise EventError(f"{path} is cut short.")
