"""Peers play Royals. It has no claims, because a move opens every card that it names."""

from dataclasses import replace

from dragonraid.engine import Material
from dragonraid.engine.games.royals.cards import PACK
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Ending
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import ENTRIES, Clocks, Moved, Shared
from support.circle import Circle, charter

GAME = find_game("royals")
DIAMONDS = str(Material(decks={"diamonds": "\n".join(PACK[::4])}))


def short_game(players, **terms):
    """Each deck is one suit, brought to the table as a list."""
    agreed = make_terms(GAME, players, {"deck_size": "13"}, Clocks(), DIAMONDS)
    first = replace(charter(players, {}, game="royals"), terms=replace(agreed, **terms))
    return Circle(first=first, level="random")


def starting(verb):
    return {"kind": Moved, "where": lambda act: act.text.startswith(verb)}


def place_of(circle, player):
    return circle.table.result.places[circle.table.seating.index(player.index)]


def test_a_brought_deck_and_a_joker_from_the_hand_verify():
    circle = short_game(2)
    act, _, _ = circle.until(**starting("joker"))
    assert len(act.opened) == 1
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, verdict.incidents) == (True, Ending.PLAYED, ())


def test_a_resigner_unlocks_the_decks_and_the_others_play_on():
    circle = short_game(4)
    _, _, player = circle.until(**starting("lay"))
    circle.log(player.move(GAME.parse("resign")))
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, place_of(circle, player)) == (True, Ending.PLAYED, 4)
    assert min(len(side.deck) for side in circle.table.state.sides) == 0


def test_a_tournament_table_ends_when_enough_have_left():
    circle = short_game(4, survivors=3)
    _, _, player = circle.until(**starting("lay"))
    circle.log(player.move(GAME.parse("resign")))
    assert place_of(circle, player) == 4


def test_a_forfeit_in_the_middle_of_a_draw_ends_the_game_with_the_leaver_last():
    circle = short_game(4)
    circle.until(**starting("play"))
    _, _, player = circle.until(Shared)
    circle.log(player.leave())
    circle.finish()
    assert (circle.table.ending, place_of(circle, player)) == (Ending.LEFT, 4)
    assert circle.verdict().valid


def test_naming_another_card_than_the_one_opened_is_a_foul():
    circle = short_game(2)
    circle.until(**starting("lay"))
    link, (_, player) = ENTRIES.decode(circle.honest().body), circle.due()
    other = "lay 3d" if link.act.text == "lay 2d" else "lay 2d"
    circle.log(player.sign(replace(link, act=replace(link.act, text=other))))
    assert (circle.table.ending, place_of(circle, player)) == (Ending.FOUL, 2)
