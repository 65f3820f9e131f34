from dataclasses import replace

import pytest

from dragonraid.p2p.protocol.entries import Accept, Chat, Countersign, Moved
from dragonraid.replays.comparison import compare, group_copies
from dragonraid.replays.verifier import verify_file
from support.circle import Circle, charter
from support.copies import at_a_move, end, others, time_out, write
from support.toy import Call

pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture
def compared(tmp_path):
    """The files are named by number. Their order must not change who is blamed."""

    def compared(*circles):
        paths = [write(circle, tmp_path / str(n)) for n, circle in enumerate(circles)]
        verdicts = {path: verify_file(path) for path in paths}
        assert all(verdict.valid for verdict in verdicts.values())
        one, other = compare(verdicts), compare(dict(reversed(verdicts.items())))
        assert (one.agree, one.signed_both_ways) == (other.agree, other.signed_both_ways)
        return one

    return compared


def played_out(players=2):
    return at_a_move(players)[0].finish()


def test_copies_agree_whatever_talk_and_countersignatures_they_hold(compared):
    chatty, mover = at_a_move()
    chatty.log(mover.remark(Chat("Hello")))
    found = compared(played_out(), end(chatty, []))
    assert (found.agree, found.earlier, found.signed_both_ways) == (True, (), ())


def test_a_copy_that_is_cut_anywhere_only_stops_earlier(tmp_path):
    circle, mover = at_a_move(3)
    circle.log(others(circle, mover)[0].leave())
    whole, cut = write(circle.finish(), tmp_path / "whole"), tmp_path / "cut"
    data, verdict = whole.read_bytes(), verify_file(whole)
    for size in (*range(1000, len(data), len(data) // 12), len(data) - 1):
        cut.write_bytes(data[:size])
        found = compare({cut: verify_file(cut), whole: verdict})
        assert (found.agree, found.earlier) == (True, (cut,))


def test_only_the_sound_part_of_a_forged_copy_is_held_against_anyone(tmp_path):
    forged, mover = at_a_move()
    true = played_out().records[len(forged.records)]
    lie = next(r for n in (0, 1) if (r := mover.move(Call(n))).body != true.body)
    forged.records.append(replace(lie, signatures=true.signatures))
    paths = write(forged, tmp_path / "forged"), write(played_out(), tmp_path / "true")
    found = compare({path: verify_file(path) for path in paths})
    assert (found.agree, found.earlier, found.signed_both_ways) == (True, paths[:1], ())


def test_two_moves_for_one_step_name_their_signer_and_the_place(compared):
    (one, mover), (other, twin) = at_a_move(skip=2), at_a_move(skip=2)
    fork = len(one.records) - 1
    other.log(twin.remark(Chat("This makes the numbers differ.")))
    one.log(mover.move(Call(1)))
    other.log(twin.move(Call(2)))
    found = compared(one.finish(), other)
    [parting] = found.partings
    assert (parting.entries, parting.round) == ((fork, fork), 2)
    assert found.signed_both_ways == (mover.index,)


def test_a_foul_in_one_copy_and_a_fair_move_in_the_other_are_two_links(compared):
    fouled, mover = at_a_move()
    fouled.log(mover.link(fouled.table.main, Moved("9", (), None)))
    assert compared(fouled, played_out()).signed_both_ways == (mover.index,)


def test_a_leave_by_one_who_plays_on_in_the_other_copy_names_them(compared):
    left, mover = at_a_move()
    left.log(mover.leave())
    assert compared(left, played_out()).signed_both_ways == (mover.index,)


def test_a_bots_signature_is_its_runners(compared):
    first = charter(3, {"rounds": "2"}, game="toy")
    first = replace(first, players=(*first.players[:2], replace(first.players[2], runner=1)))
    left, played = (Circle(first=first, level="random") for _ in range(2))
    left.until(Moved)
    left.log(left.players[2].leave())
    assert compared(left, end(played, [])).signed_both_ways == (1,)


def test_a_link_and_a_leave_on_one_head_are_honest(compared):
    (left, mover), (moved, _) = at_a_move(), at_a_move()
    left.log(mover.leave())
    moved.log(moved.honest())
    found = compared(left, moved)
    assert (found.agree, found.signed_both_ways) == (False, ())


def test_a_leave_that_comes_later_in_the_other_copy_is_honest(compared):
    (early, mover), (late, _) = at_a_move(), at_a_move(skip=2)
    early.log(mover.leave())
    late.log(late.players[mover.index].leave())
    found = compared(early, late)
    assert (found.agree, found.signed_both_ways) == (False, ())


@pytest.mark.parametrize("aside", [None, Countersign, Accept])
def test_a_vote_does_not_bind_but_signing_the_end_that_it_makes_does(compared, aside):
    claimed, mover = at_a_move()
    [claimant] = others(claimed, mover)
    time_out(claimed, mover).records.pop()
    if aside:
        claimed.records.append(claimant.remark(aside(claimed.table.head)))
    found = compared(claimed, played_out())
    assert (found.agree, found.signed_both_ways) == (False, (claimant.index,) if aside else ())


def test_a_majority_that_plays_on_in_both_copies_is_named_and_its_victim_is_not(compared):
    ousted, victim = at_a_move(3)
    found = compared(time_out(ousted, victim), played_out(3), played_out(3))
    assert found.signed_both_ways == tuple(each.index for each in others(ousted, victim))
    assert len(found.partings) == 1


def test_a_head_that_one_copy_passes_within_a_single_entry_is_still_in_it(compared):
    """The leave waits for the move, so the head after the move is never the latest in that copy."""
    (waited, mover), (moved, _) = at_a_move(3), at_a_move(3)
    waited.log(others(waited, mover)[0].leave())
    for circle in (waited, moved):
        circle.log(circle.honest())
    assert waited.table.head != moved.table.head
    found = compared(waited.finish(), moved)
    assert (found.agree, [path.name for path in found.earlier]) == (True, ["1"])


def test_only_copies_of_one_game_are_compared(tmp_path):
    circles = played_out(), played_out(3), played_out()
    paths = [write(circle, tmp_path / str(n)) for n, circle in enumerate(circles)]
    groups = group_copies({path: verify_file(path) for path in paths})
    assert [list(copies) for copies in groups] == [[paths[0], paths[2]]]
