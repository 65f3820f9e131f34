"""Peers keep hands secret, reshuffle and leave. There are no claims: a move opens its card."""

from dataclasses import replace

from dragonraid.engine import Material
from dragonraid.engine.games.dragon_wars.moves import END, RESIGN
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Ending
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import Clocks, Moved
from support.circle import Circle, charter

GAME = find_game("dragon-wars")


def circle_of(players, **terms):
    return Circle(players, {"dp": "40", "turns": "4"}, game=GAME.name, **terms)


def until_a_turn(circle):
    """Return the player who is to move, and their seat."""
    while True:
        *_, player = circle.until(Moved)
        if RESIGN in player.view().choices:
            return player, player.view().seat
        circle.log(circle.honest())


def test_the_others_play_on_after_a_resignation():
    circle = circle_of(3)
    player, seat = until_a_turn(circle)
    circle.log(player.move(RESIGN))
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, verdict.result.places[seat]) == (True, Ending.PLAYED, 3)
    assert verdict.rounds > 2


def test_playing_down_to_two_ends_with_the_first_to_leave():
    circle = circle_of(3, survivors=2)
    player, _ = until_a_turn(circle)
    circle.log(player.move(RESIGN))
    assert (circle.table.result.places[0], circle.table.state.round) == (3, 1)


def test_a_forfeit_locks_the_decks_so_the_game_ends_on_its_standings():
    circle = circle_of(3)
    player, seat = until_a_turn(circle)
    circle.log(player.leave())
    assert circle.table.result.places == tuple(3 if each == seat else 1 for each in range(3))
    assert circle.verdict().valid


def test_a_forfeit_before_the_deal_locks_nothing():
    circle = circle_of(3)
    *_, player = circle.until(Moved)
    circle.log(player.leave())
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.result.places[0]) == (True, 3)
    assert verdict.rounds > 2


def test_a_resigner_who_vanishes_with_their_key_on_the_decks_ends_the_game():
    circle = circle_of(3)
    player, _ = until_a_turn(circle)
    circle.log(player.move(RESIGN))
    circle.log(player.leave())
    assert circle.table.result.places == (3, 1, 1)


def test_playing_a_card_under_another_name_is_a_foul():
    circle = circle_of(2)
    act, chain, player = circle.until(Moved, where=lambda act: act.text.startswith("play"))
    seat, other = player.view().seat, "Nuuu!" if act.text == "play Whew!" else "Whew!"
    circle.log(player.link(chain, replace(act, text=f"play {other}")))
    assert (circle.table.ending, circle.table.result.places[seat]) == (Ending.FOUL, 2)


def test_a_hand_is_mixed_after_a_draw_so_the_new_card_cannot_be_followed():
    circle = circle_of(2)
    player, _ = until_a_turn(circle)
    deck = circle.table.deck
    before = set(deck.ciphers(circle.table.state.sides[1].hand))
    circle.log(player.move(END))
    player, seat = until_a_turn(circle)
    assert before.isdisjoint(deck.ciphers(circle.table.state.sides[seat].hand))
    assert [len(each.hand) for each in player.view().seats] == [0, 6]


def test_a_brought_set_is_reshuffled_and_verifies_from_the_replay_alone():
    draw = '{ do = "draw", amount = 4 }'
    cards = f'[[spells]]\nname = "Dig"\ncast = [{draw}, {draw}, {draw}]\n[decks]\ndig = "40 Dig"'
    terms = make_terms(GAME, 2, {"turns": "2"}, Clocks(), str(Material(cards)))
    circle = Circle(first=replace(charter(2, {}, GAME.name), terms=terms))
    while not circle.table.ending:
        _, player = circle.due()
        digs = player.deciding and player.view().seat == 0 and player.view().choices[0]
        circle.log(player.move(digs) if digs else circle.honest())
    assert any("new deck" in getattr(news, "template", "") for news in circle.news)
    assert circle.finish().verdict().valid
