"""Keeping what is left of a seat's damaged files, when their owner asks for it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from dragonraid.p2p import Malformed, Record
from dragonraid.p2p.net.messages import Logged
from dragonraid.p2p.net.storage import NOTES, Note, SeatSecret
from dragonraid.p2p.protocol.charter import signing_keys

from ..disk import read_if_there, unused_name, write_whole
from ..format import REPLAY, SEAT, charter_in, write_records
from ..framing import frame, payload_at
from .home import SeatFiles, lost_secret
from .journal import DamagedSeat, NoteCount, holding, read_replay, read_seat, signed_records


@dataclass(frozen=True, slots=True)
class Repair:
    path: Path
    entries: int
    """The repaired file holds this many entries."""
    original: Path
    """Where the damaged file is kept."""


def repair(files: SeatFiles) -> Iterator[Repair]:
    """Rewrite whichever of a seat's files is damaged. Raises `PeerError` or `OSError`."""
    with holding(files.seat):
        try:
            read_replay(files.replay)
        except DamagedSeat:
            yield _repair_replay(files.replay)
        try:
            notes, _ = read_seat(files.seat)
        except DamagedSeat:
            yield _repair_seat(files)
        else:
            _check_seat_secret(files, notes)


def _repair_replay(path: Path) -> Repair:
    """Cut a replay at its first damaged record, since each record builds on those before it."""
    data, records, start = path.read_bytes(), list[Record](), len(REPLAY.header)
    with suppress(Malformed):
        while payload := payload_at(data, start):
            records.append(Record.decode(payload))
            start += len(frame(payload))
    write_whole(original := unused_name(path, "damaged"), data)
    write_records(path, records, closed=False)
    return Repair(path, len(records), original)


def _repair_seat(files: SeatFiles) -> Repair:
    data = read_if_there(path := files.seat)
    notes = list(_whole_notes(data))
    _check_seat_secret(files, notes)
    notes += _signed_since(files, notes)
    write_whole(original := unused_name(path, "damaged"), data, private=True)
    write_whole(path, SEAT.encode(map(NOTES.encode, notes), closed=False), private=True)
    NoteCount(path).write(NoteCount.of(notes))
    return Repair(path, len(notes), original)


def _check_seat_secret(files: SeatFiles, notes: list[Note]) -> None:
    if files.player() and not any(isinstance(note, SeatSecret) for note in notes):
        raise lost_secret(files)


def _signed_since(files: SeatFiles, notes: list[Note]) -> list[Logged]:
    """Recover from the replay the seat's own records that follow its last surviving note."""
    if (charter := charter_in(files.replay)) is None:
        return []
    persons = {n for n, key in enumerate(signing_keys(charter)) if files.is_of(key)}
    own = persons | {n for n, player in enumerate(charter.players) if player.runner in persons}
    noted = set(signed_records(notes))
    records, _ = read_replay(files.replay)
    latest = takewhile(lambda record: record not in noted, reversed(records[1:]))
    return [Logged(it) for it in latest if len(it.signers) == 1 and it.signers[0] in own][::-1]


def _whole_notes(data: bytes) -> Iterator[Note]:
    """Yield every note that still matches its checksum, since each note stands by itself."""
    start = len(SEAT.header)
    while start < len(data):
        if payload := payload_at(data, start):
            with suppress(Malformed):
                yield NOTES.decode(payload)
        start += len(frame(payload)) if payload else 1
