"""A result is proved, witnessed or claimed, by who has signed it."""

from dataclasses import replace
from io import BytesIO

import pytest

from dragonraid.p2p import Grade
from dragonraid.p2p.protocol.entries import (
    Accept,
    Countersign,
    Moved,
    Remark,
    Timeout,
    unsigned,
)
from dragonraid.p2p.protocol.errors import Stale
from dragonraid.replays import verify
from support.circle import Circle, charter, identity, replay_of
from support.toy import Call

pytestmark = pytest.mark.usefixtures("toy")


def toy_game(players, rounds=1, **terms):
    """Each seat calls a number that no luck can make up for, so no two share a place."""
    circle = Circle(players, {"rounds": str(rounds)}, game="toy", level="random", **terms)
    circle._bot.choose = lambda view: Call(8 * (view.seat == 0))
    return circle


def play_out(circle):
    """Without a countersignature. Returns the players, the best first."""
    for _ in circle.steps():
        pass
    table = circle.table
    places = dict(zip(table.seating, table.result.places, strict=True))
    return sorted(places, key=places.get)


def sign(circle, signers, content=Countersign):
    for signer in signers:
        remark = Remark(circle.table.remarks.numbers.get(signer, 0) + 1, content(circle.table.head))
        circle.log(unsigned(remark).signed(identity(signer), signer, circle.table.id))


def time_out(circle, signers):
    """The player who is due; `signers` picks among the others."""
    [late] = circle.table.awaited
    others = [player for player in range(len(circle.table.keys)) if player != late]
    record = unsigned(Timeout(circle.table.head, (late,)))
    for signer in others[signers]:
        record = record.signed(identity(signer), signer, circle.table.id)
    circle.log(record)
    return late, others[signers]


def graded(circle):
    verdict = circle.verdict()
    assert verdict.unconfirmed == (verdict.grade is Grade.CLAIMED)
    return verdict.grade, list(verdict.missing), list(verdict.witnesses)


def test_a_duel_is_proved_by_the_losers_signature_and_not_by_the_winners():
    circle = toy_game(2)
    winner, loser = play_out(circle)
    sign(circle, [winner])
    assert graded(circle) == (Grade.CLAIMED, [loser], [])
    circle.records.pop()
    sign(circle, [loser])
    assert graded(circle) == (Grade.PROVED, [], [])
    assert circle.verdict().unsigned == (winner,)


def test_a_winner_whose_army_goes_on_must_sign_too():
    first = charter(2, {"rounds": "1"}, game="toy")
    circle = toy_game(
        2, first=replace(first, players=tuple(replace(p, start=9) for p in first.players))
    )
    winner, loser = play_out(circle)
    sign(circle, [loser])
    assert graded(circle) == (Grade.CLAIMED, [winner], [])


@pytest.mark.parametrize(("players", "majority"), [(3, 2), (4, 3), (5, 3)])
def test_a_majority_witnesses_a_result_for_those_who_have_not_signed(players, majority):
    circle = toy_game(players)
    ranked = play_out(circle)
    for signer in ranked[:majority]:
        assert circle.table.grading.grade is Grade.CLAIMED
        sign(circle, [signer])
    assert graded(circle) == (Grade.WITNESSED, sorted(ranked[majority:]), sorted(ranked[:majority]))
    sign(circle, ranked[majority:])
    assert graded(circle) == (Grade.PROVED, [], [])


def test_the_witness_signs_in_a_losers_place():
    circle = toy_game(2, witness=identity(2).key)
    _, loser = play_out(circle)
    sign(circle, [2])
    assert graded(circle) == (Grade.WITNESSED, [loser], [2])


@pytest.mark.parametrize("how", ["leave", "resign"])
def test_ones_own_signed_act_proves_ones_loss(how):
    circle = Circle(2)
    *_, loser = circle.until(Moved)
    resignation = circle.table.game.parse("resign")
    circle.log(loser.leave() if how == "leave" else loser.move(resignation))
    play_out(circle)
    assert graded(circle) == (Grade.PROVED, [], [])


def test_a_timeout_is_witnessed_by_its_signers_once_a_majority_has_gone_on_from_it():
    circle = toy_game(3)
    circle.until(Moved)
    late, signers = time_out(circle, slice(2))
    play_out(circle)
    sign(circle, signers)
    assert graded(circle) == (Grade.WITNESSED, [late], signers)


def test_votes_that_nobody_has_acted_on_witness_nothing():
    """A host can keep a vote that lapsed, and put it into a copy of its own."""
    circle = Circle(3, {}, game="dragon-wars")
    circle.until(Moved, where=lambda _: circle.table.deal_number)
    _, (host, _) = time_out(circle, slice(2))
    sign(circle, [host])
    assert graded(circle)[0] is Grade.CLAIMED


def test_a_claimed_timeout_stays_claimed_until_its_victim_accepts_it():
    circle = toy_game(3)
    circle.until(Moved)
    late, _ = time_out(circle, slice(1))
    play_out(circle)
    sign(circle, {0, 1, 2} - {late})
    assert graded(circle) == (Grade.CLAIMED, [late], [])
    sign(circle, [late], Accept)
    assert graded(circle) == (Grade.PROVED, [], [])


def test_an_early_end_is_only_witnessed_until_those_ranked_lower_accept_it():
    circle = toy_game(2, rounds=3, witness=identity(2).key)
    circle.until(Moved)
    with pytest.raises(Stale):
        sign(circle, [0], Accept)
    circle.call_last_round()
    winner, loser = play_out(circle)
    sign(circle, range(3))
    assert graded(circle) == (Grade.WITNESSED, [loser], [winner, 2])
    assert circle.verdict().early
    sign(circle, [loser], Accept)
    assert graded(circle) == (Grade.PROVED, [], [])


def test_one_who_was_knocked_out_and_left_has_signed_by_their_parting():
    circle = Circle(3, {"army": "12"}, seed=1)
    for _ in circle.steps():
        if circle.table.remarks.unsigned_exits:
            break
    [(out, head)] = circle.table.remarks.unsigned_exits.items()
    parting = circle.players[out].remark(Countersign(head))
    play_out(circle)
    sign(circle, {0, 1, 2} - {out})
    assert graded(circle)[:2] == (Grade.WITNESSED, [out])
    circle.log(parting)
    assert (graded(circle), circle.verdict().unsigned) == ((Grade.PROVED, [], []), ())


@pytest.mark.parametrize("count", [0, 1, 9])
def test_a_closing_frame_on_a_game_that_has_not_ended_is_not_valid(count):
    records = toy_game(2).finish().records[:count]
    verdict = verify(BytesIO(replay_of(records)))
    assert (verdict.valid, verdict.entry) == (False, count)
    assert "has not ended" in verdict.reason
    assert verify(BytesIO(replay_of(records, closed=False))).valid
