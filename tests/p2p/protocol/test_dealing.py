"""Honest play: every table deals, ends and verifies, and no hidden card leaks."""

from dataclasses import replace
from itertools import combinations

import pytest

from dragonraid.engine import EVERYONE, Over
from dragonraid.p2p import Ending
from dragonraid.p2p.crypto.elgamal import Cipher
from dragonraid.p2p.protocol.entries import Moved, Relocked, Revealed, Shared, Shuffled
from support.circle import Circle, act_of, charter, identity
from support.tables import TABLES, table_id


@pytest.mark.parametrize("table", TABLES, ids=table_id)
@pytest.mark.slow_after_first
def test_every_table_plays_out_and_verifies(table):
    game, players, settings = table
    circle = Circle(
        players, settings, game=game.name, level="random", witness=identity(players).key
    )
    for number, _ in enumerate(circle.steps()):
        if number == 120 and not circle.table.ending:
            circle.call_last_round()
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, verdict.incidents) == (True, Ending.PLAYED, ())
    assert (verdict.result, verdict.head) == (circle.table.result, circle.table.head)
    assert verdict.shuffles >= players


def assert_nothing_leaks(circle):
    table, checked = circle.table, 0
    state, deck = table.state, table.deck
    faces = {Cipher.face_up(face).body for pile in state.options.piles for face in pile.faces}
    for card, seer in enumerate(state.cards.seers):
        if seer == EVERYONE:
            continue
        assert state.cards.faces[card] is None
        holder = table.seating[seer] if seer >= 0 else None
        # Everyone else together, with their secret keys, is still at least one key short.
        others = [player for player in circle.players if player.index != (holder or 0)]
        shares = [deck.cards[card].share(p._keyring.card_key(deck.root)) for p in others]
        for size in range(len(shares) + 1):
            for some in combinations(shares, size):
                assert sum((-share for share in some), deck.cards[card].body) not in faces
        checked += 1
    for player in circle.players:
        known = player.view()._known.cards
        seers = {seer for seer, face in zip(known.seers, known.faces, strict=True) if face}
        assert seers <= {EVERYONE, *table.seats_of([player.index])}
    return checked


def test_no_peer_can_read_a_card_that_its_player_may_not_see():
    circle = Circle(3, {"deck": "tarot", "rounds": "1"}, level="random")
    checked = sum(
        assert_nothing_leaks(circle)
        for number, _ in enumerate(circle.steps())
        if number % 5 == 0 and circle.table.state and circle.table.deck.cards
    )
    assert checked > 500


def test_an_exchange_names_no_face_and_is_followed_by_a_mix():
    circle = Circle()
    act, _, player = circle.until(Moved, where=lambda act: act.text.startswith("exchange"))
    assert all(word.startswith("#") for word in act.text.split()[1:])
    assert (act.opened, act.shares) == ((), None)
    circle.log(circle.honest())
    circle.until(Shuffled, where=lambda act: len(act.piles[0].cards) == 5)
    before = set(circle.table.deck.cards.values())
    circle.until(Moved)
    hand = circle.table.state.hands[circle.table.seats_of([player.index])[0]]
    assert before.isdisjoint(circle.table.deck.ciphers(hand))


def test_each_player_alone_changes_the_deal():
    def first_hands(seeds):
        circle = Circle(3)
        for player, seed in zip(circle.players, seeds, strict=True):
            player._keyring = type(player._keyring)(seed)
        circle.until(Moved)
        views = [player.view() for player in circle.players]
        return frozenset(view.seats[view.seat].hand for view in views)

    seeds = [(b"a", b"b", b"c"), (b"x", b"b", b"c"), (b"a", b"x", b"c"), (b"a", b"b", b"x")]
    assert first_hands(seeds[0]) == first_hands(seeds[0])
    assert len(set(map(first_hands, seeds))) == 4


@pytest.mark.parametrize("kind", [Revealed, Shared])
def test_entries_that_are_due_together_give_one_head_in_any_order(kind):
    heads = set()
    for order in (list, reversed):
        circle = Circle(3)
        _, chain, _ = circle.until(kind)
        for record in order([player.act(chain) for player in circle.players]):
            circle.log(record)
        heads.add(chain.head)
    assert len(heads) == 1


def test_the_next_deck_can_be_shuffled_during_play():
    circle = Circle(2, {"rounds": "2"})
    circle.until(Moved)
    head, side = circle.table.head, circle.table.chains[1]
    while side.owing:
        circle.log(circle.players[side.owing[0]].act(side))
    assert circle.table.head == head
    shuffles = len([each for each in circle.records[1:] if is_deck_shuffle(each)])
    circle.finish()
    assert shuffles == len([each for each in circle.records[1:-2] if is_deck_shuffle(each)]) == 4
    assert circle.verdict().rounds == 2


def is_deck_shuffle(record):
    act = act_of(record)
    return isinstance(act, Shuffled) and len(act.piles[0].cards) == 54


def test_starting_armies_follow_their_players_to_their_seats():
    first = charter(3, {})
    armies = (30, 60, 90)
    players = tuple(replace(p, start=army) for p, army in zip(first.players, armies, strict=True))
    circle = Circle(first=replace(first, players=players))
    circle.until(Moved)
    seats = circle.players[0].view().seats
    assert [seat.army for seat in seats] == [armies[p] for p in circle.table.seating]


def test_another_game_can_peek_hand_over_and_reshuffle(toy):
    circle = Circle(2, {}, game="toy", level="random")
    *_, peeker = circle.until(Moved)
    peeked = peeker.view()._known.cards.faces
    circle.until(Relocked)
    *_, drawer = circle.until(Moved)
    assert drawer.view()._known.cards.faces == [peeked[0], None, None]
    verdict = circle.finish().verdict()
    assert sorted(circle.table.state.cards.faces) == ["1", "2", "3"]
    assert verdict.valid
    assert isinstance(verdict.result, Over)


def test_the_largest_deal_that_the_options_allow_fits_in_an_entry():
    circle = Circle(2, {"deck": "mixed", "decks": "8"})
    circle.until(Shuffled)
    circle.log(circle.honest())
    assert (circle.table.proofs["shuffle"], circle.table.incidents) == (2, [])
