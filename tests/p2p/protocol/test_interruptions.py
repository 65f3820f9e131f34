"""Timeouts, leaving, the witness, remarks, and the charter."""

from dataclasses import replace
from random import Random

import pytest

from dragonraid.p2p import Ending, Record, Table, Unsupported
from dragonraid.p2p.protocol.entries import (
    Adjourn,
    Chat,
    Countersign,
    Disclosure,
    LastRound,
    Link,
    Moved,
    Setting,
    Shared,
    Timeout,
    unsigned,
)
from dragonraid.p2p.protocol.errors import Junk, Refused, Stale
from support.circle import Circle, charter, identity, signed_by_all


def timeout(circle, absent, signers):
    record = unsigned(Timeout(circle.table.head, tuple(sorted(absent))))
    for signer in signers:
        record = record.signed(identity(signer), signer, circle.table.id)
    return record


@pytest.mark.parametrize(
    ("players", "absent", "signers", "kind"),
    [
        (3, [0], [1, 2], Ending.TIMEOUT),
        (3, [0], [1], Ending.CLAIMED_TIMEOUT),
        (5, [0], [1, 2, 3], Ending.TIMEOUT),
        (5, [0], [1, 2], Ending.CLAIMED_TIMEOUT),
        (2, [0], [1], Ending.CLAIMED_TIMEOUT),
        (4, [0, 1], [2, 3], Ending.CLAIMED_TIMEOUT),
        (2, [0], [2], Ending.TIMEOUT),
        (2, [0, 1], [2], Ending.TIMEOUT),
    ],
)
def test_a_timeout_is_witnessed_or_only_claimed(players, absent, signers, kind):
    circle = Circle(players, {"rounds": "1", "decks": "2"}, witness=identity(players).key)
    circle.until(Shared)
    circle.log(timeout(circle, absent, signers))
    verdict = circle.finish().verdict()
    assert verdict.finished
    assert [(each.kind, each.player) for each in verdict.incidents] == [(kind, p) for p in absent]


def test_a_timeout_must_name_somebody_who_is_late_and_be_signed_by_others():
    circle = Circle(3)
    *_, late = circle.until(Moved)
    others = sorted({0, 1, 2} - {late.index})
    for absent, signers in (
        (others[:1], others[1:]),
        ([late.index], []),
        ([late.index], [0, 1, 2]),
    ):
        with pytest.raises(Refused):
            circle.log(timeout(circle, absent, signers))


def test_a_bot_does_not_count_as_a_witness_and_leaves_with_its_runner():
    first = charter(3, {"rounds": "1"})
    bot = replace(first.players[2], runner=1, level="basic")
    circle = Circle(first=replace(first, players=(*first.players[:2], bot)))
    with pytest.raises(Junk):
        circle.log(timeout(circle, [0], [1, 2]))
    circle.log(timeout(circle, [1], [0]))
    assert [(each.kind, each.player) for each in circle.table.incidents] == [
        (Ending.CLAIMED_TIMEOUT, 1),
        (Ending.CLAIMED_TIMEOUT, 2),
    ]


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow_after_first
def test_the_game_plays_on_whenever_a_player_vanishes(seed):
    random = Random(seed)
    settings = {"rounds": "1", "deck": random.choice(["tarot", "poker"]), "decks": "1"}
    circle = Circle(4, settings | {"dice": "1"}, seed=seed, level="random")
    gone = []
    for _ in circle.steps():
        if not circle.table.ending and random.random() < 0.03:
            gone.append(circle.players[random.choice(sorted(circle.table.active()))])
            circle.log(gone[-1].leave())
        assert not {player.index for player in gone} & set(circle.table.awaited)
    assert circle.verdict().finished
    assert sum(circle.table.result.scores) + circle.table.state.battle == 400


def test_a_resigner_takes_their_key_off_and_the_deal_stands():
    circle = Circle(3)
    _, _, player = circle.until(Moved)
    circle.log(player.move(circle.table.game.parse("resign")))
    assert circle.table.awaited == [player.index]
    circle.log(circle.honest())
    assert player.index not in circle.table._dealer.active()
    verdict = circle.finish().verdict()
    assert (verdict.ending, circle.table.served["deals"]) == (Ending.PLAYED, 1)


def test_only_the_witness_calls_the_last_round():
    circle = Circle(2, {}, witness=identity(2).key)
    circle.until(Moved)
    call = unsigned(LastRound(circle.table.head))
    with pytest.raises(Junk):
        circle.log(circle.players[0].cosign(call))
    circle.call_last_round()
    assert circle.finish().verdict().rounds == 1


def test_a_different_summary_is_a_foul():
    circle = Circle()
    act, chain, player = circle.until(Moved)
    circle.log(player.sign(Link(chain.head, bytes(8), act)))
    verdict = circle.verdict()
    assert [(each.kind, each.player) for each in verdict.incidents] == [(Ending.FOUL, player.index)]
    assert verdict.result.places[verdict.seating.index(player.index)] == 2


def test_in_version_1_a_different_summary_stops_the_game_without_a_foul_or_a_result():
    circle = Circle(protocol=1)
    act, chain, player = circle.until(Moved)
    circle.log(player.sign(Link(chain.head, bytes(8), act)))
    verdict = circle.verdict()
    assert (verdict.valid, verdict.finished, verdict.ending) == (True, False, Ending.DESYNC)


def test_remarks_never_move_the_head_and_count_once():
    circle = Circle()
    head, chat = circle.table.head, circle.players[0].remark(Chat("hello"))
    circle.log(chat)
    with pytest.raises(Stale):
        circle.log(chat)
    for player in circle.players:
        assert not circle.table.stands_adjourned
        circle.log(player.remark(Adjourn(True)))
    assert (circle.table.stands_adjourned, circle.table.head) == (True, head)


def test_only_the_end_can_be_countersigned_and_a_missing_signature_is_reported():
    circle = Circle()
    with pytest.raises(Stale):
        circle.log(circle.players[0].remark(Countersign(circle.table.head)))
    circle.finish().records.pop()
    assert (circle.verdict().finished, circle.verdict().unsigned) == (True, (1,))


def test_only_the_true_key_is_disclosed_and_only_after_the_end():
    circle = Circle()
    *_, player = circle.until(Moved)
    secret = player._keyring.card_key(circle.table.deal_root)
    with pytest.raises(Stale):
        circle.log(player.remark(Disclosure(1, secret)))
    with pytest.raises(Stale):
        circle.finish().log(player.remark(Disclosure(1, secret + 1)))
    circle.log(player.remark(Disclosure(1, secret)))
    assert circle.table.remarks.disclosed == {(player.index, 1): secret}


GOOD = charter(2, {})


def with_terms(**changes):
    return replace(GOOD, terms=replace(GOOD.terms, **changes))


@pytest.mark.parametrize(
    ("first", "error", "words"),
    [
        (replace(GOOD, protocol=3), Unsupported, "version 3 of the protocol"),
        (with_terms(game="whist"), Unsupported, "whist"),
        (with_terms(rules=9), Unsupported, "version 9 of the rules"),
        (with_terms(settings=(Setting("army", "5"),)), Junk, "spelt out"),
        (with_terms(survivors=2), Junk, "play down"),
        (replace(GOOD, players=(GOOD.players[0],) * 2), Junk, "same key"),
        (replace(GOOD, players=(GOOD.players[0], replace(GOOD.players[1], runner=1))), Junk, "bot"),
    ],
)
def test_an_unsound_charter_is_refused_by_name(first, error, words):
    with pytest.raises(error, match=words):
        Table(signed_by_all(first))


def test_a_charter_needs_every_signature():
    record = signed_by_all(GOOD)
    with pytest.raises(Junk, match="everyone"):
        Table(Record(record.body, record.signatures[:1]))


def test_a_game_that_a_timeout_ends_before_any_move_does_not_count_as_played():
    circle = Circle()
    circle.log(timeout(circle, [1], [0]))
    assert circle.finish().verdict().ending is Ending.CLAIMED_TIMEOUT
