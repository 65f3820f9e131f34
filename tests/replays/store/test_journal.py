"""What a seat's files keep through syncs, forks, power cuts and damage."""

import os
import re
from contextlib import closing
from pathlib import Path

import pytest

from dragonraid.p2p.net.messages import Logged, PlayerAddresses
from dragonraid.p2p.net.storage import NOTES, SeatSecret
from dragonraid.replays.format import SEAT
from dragonraid.replays.framing import frame
from dragonraid.replays.store.home import Home
from dragonraid.replays.store.journal import MAX_BRANCHES, DamagedSeat
from dragonraid.replays.verifier import verify_file
from support.circle import Circle, replay_of

GAME, KEY = b"g" * 32, b"k" * 32
SECRET = SeatSecret(GAME, "Ann", b"s" * 32, "", None)


@pytest.fixture(scope="module")
def records():
    circle = Circle()
    for _ in range(MAX_BRANCHES + 2):
        circle.log(circle.honest())
    return circle.records


@pytest.fixture
def notes(records):
    return [SECRET, Logged(records[1]), Logged(records[2])]


@pytest.fixture
def files(home, records, notes):
    with opened() as journal:
        for note in notes:
            journal.note(note)
        for record in records:
            journal.append(record, False)
    return {kind: next(home.glob(f"*/*.{kind}")) for kind in ("replay", "seat", "count")}


@pytest.fixture
def synced(monkeypatch):
    """The inode of each file or folder that is synced."""
    inodes = []
    monkeypatch.setattr("os.fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


def opened():
    return closing(Home().open(GAME, KEY))


def test_a_sync_reaches_the_disk_only_if_something_may_be_new(files, records, synced):
    with opened() as journal:
        for _ in range(2):  # The first round is for what an earlier process left unsynced.
            journal.sync()
            journal.sync()
            assert synced == [files["replay"].stat().st_ino]
            synced.clear()
            journal.append(records[1], False)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
def test_the_name_of_a_new_or_replaced_file_is_synced(home, records, synced):
    with opened() as journal:
        replays, seats = ((home / name).stat().st_ino for name in ("replays", "seats"))
        assert {replays, seats} <= set(synced)
        for write in (journal.replace, journal.keep_aside):
            synced.clear()
            path = Path(write(records) or journal.location)
            assert synced == [path.stat().st_ino, replays]


def test_branches_are_kept_once_each_and_only_the_first_few_and_the_latest(home, records):
    branches = [records[:end] for end in range(1, len(records) + 1)]
    with opened() as journal:
        paths = [Path(journal.keep_aside(branch)) for branch in branches]
        assert journal.keep_aside(branches[0]) == str(paths[0])
    kept = [path.read_bytes() for path in sorted(home.glob("replays/*.branch*"))]
    expected = [*branches[: MAX_BRANCHES - 1], records]
    assert kept == [replay_of(branch, closed=False) for branch in expected]
    assert verify_file(paths[-1]).entries == len(records)


def test_a_finished_replay_stays_finished_until_something_is_appended(files, records):
    with opened() as journal:
        journal.finish()
    with opened() as journal:
        assert files["replay"].read_bytes() == replay_of(records)
        journal.finish()
        assert files["replay"].read_bytes() == replay_of(records)
        journal.append(records[1], True)
        assert not journal.finished
        journal.finish()
    assert files["replay"].read_bytes() == replay_of([*records, records[1]])


@pytest.mark.parametrize("zeros", [1, 8, 5000])
def test_a_replay_keeps_its_whole_records_wherever_the_zeros_begin(files, records, zeros):
    whole = replay_of(records)
    ends = [len(replay_of(records[:n], closed=False)) for n in range(len(records) + 1)]
    for cut in {0, 5, *(end + step for end in ends[:2] + ends[-2:] for step in (-1, 0, 5, 9, 12))}:
        files["replay"].write_bytes(data := whole[:cut] + bytes(zeros))
        kept = sum(data.startswith(whole[:end]) for end in ends[1:])
        with opened() as journal:
            assert journal.records() == records[:kept]
            for record in records[kept:]:
                journal.append(record, False)
            journal.finish()
        assert files["replay"].read_bytes() == whole


@pytest.mark.parametrize("written", [0, 3, 8, 30])
def test_a_note_that_a_power_cut_tore_is_dropped(files, records, notes, written):
    torn = frame(NOTES.encode(last := Logged(records[3])))[:written]
    files["seat"].write_bytes(files["seat"].read_bytes() + torn + bytes(4096))
    with opened() as journal:
        assert journal.notes() == notes
        journal.note(last)
    with opened() as journal:
        assert journal.notes() == [*notes, last]


def test_a_lost_address_is_no_damage(files, notes):
    with opened() as journal:
        journal.note(PlayerAddresses(1, ()))
    files["seat"].write_bytes(files["seat"].read_bytes()[:-9] + bytes(9))
    with opened() as journal:
        assert journal.notes() == notes


HARM = {
    "zeros at the end": lambda data: data[:-40] + bytes(40),
    "all zeros": lambda data: bytes(len(data)),
    "an older copy": lambda data: SEAT.header + frame(NOTES.encode(SECRET)),
    "emptied": lambda data: b"",
    "garbage in the middle": lambda data: data[:150] + b"garbage" + data[157:],
    "zeros in the middle": lambda data: data[:150] + bytes(50) + data[200:],
    "garbage at the start": lambda data: b"garbage" + data[7:],
    "garbage at the end": lambda data: data + b"garbage, and more than a length",
}


@pytest.mark.parametrize(
    ("kind", "harm"), [("seat", harm) for harm in HARM] + [("replay", h) for h in list(HARM)[4:]]
)
def test_other_damage_names_its_file_and_changes_nothing(files, kind, harm):
    files[kind].write_bytes(HARM[harm](files[kind].read_bytes()))
    before = [path.read_bytes() for path in files.values()]
    with pytest.raises(DamagedSeat, match=f"{re.escape(str(files[kind]))} is damaged"):
        opened()
    assert [path.read_bytes() for path in files.values()] == before


def test_a_seat_file_without_a_count_is_counted_from_then_on(files, notes):
    files["count"].unlink()
    with opened() as journal:
        assert journal.notes() == notes
    files["seat"].write_bytes(files["seat"].read_bytes()[:-1])
    with pytest.raises(DamagedSeat, match="lost entries"):
        opened()
