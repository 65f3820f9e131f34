"""False claims are caught as section 9 says, both in positions and between peers."""

from random import Random

import pytest

from dragonraid.engine import EVERYONE, FalseClaim, Material, Show
from dragonraid.engine.games.grindea import moves as m
from dragonraid.engine.games.grindea.cards import Character
from dragonraid.engine.games.grindea.table import Question
from dragonraid.engine.position import run_to_decision
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Ending
from dragonraid.p2p.protocol.entries import Moved
from support.circle import Circle

GAME = find_game("grindea")
SHORT = {"card": "Ogre", "hp": 1, "drop": ["Coin", "Dart"]}
PADDED = {"card": "Ogre", "hp": 1, "drop": ["Big Gem", "Bolt"]}


def false_claims(table):
    return [event for event in table.state.events if isinstance(event, FalseClaim)]


@pytest.mark.parametrize(
    ("ogre", "reason"),
    [
        (SHORT, "summoned Ogre with loot of value 2, not 3"),
        (PADDED, "summoned Ogre with Bolt, which is not loot"),
    ],
)
def test_a_false_drop_loses_when_its_character_falls(position, ogre, reason):
    table = position({}, {"a": ogre}).play("attack a with hero")
    assert (false_claims(table), table["places"]) == ([FalseClaim(1, reason)], [1, 2])


def test_thrift_counts_towards_a_claim(position):
    table = position({}, {"hero": "Ogre", "a": SHORT}).play("attack a with hero")
    assert (false_claims(table), table["bags"][0]) == ([], ["Coin", "Dart"])


@pytest.mark.parametrize(
    ("loser", "moves"),
    [
        ({"hero": {"hp": 1}}, "attack hero with a"),
        ({"deck": []}, "end"),
        ({}, "end; resign"),
        ({"hero": {"hp": 1, "poison": 1}}, "end; end"),
    ],
)
def test_a_false_drop_overturns_any_win(position, loser, moves):
    table = position({"a": SHORT}, loser).play(moves)
    assert [claim.seat for claim in false_claims(table)] == [0]
    assert (table["places"], table["ending"]) == ([2, 1], "false claim")
    assert [e.words("AB") for e in table.state.events[-1:]] == ["B wins."]


def test_a_false_drop_overturns_a_win_on_time(position):
    table = position({"a": SHORT}, {"hero": {"hp": 1}})
    table.state.call_last_round()
    assert table.play("end")["places"] == [2, 1]


def test_two_liars_draw(position):
    table = position({"a": SHORT}, {"a": PADDED}).play("resign")
    assert (len(false_claims(table)), table["places"]) == (2, [1, 1])


def test_a_winner_who_will_not_turn_up_a_drop_loses(position):
    state = position({"a": SHORT}, {"hero": {"hp": 1}}).state
    state.play(GAME.parse("attack hero with a"))
    assert isinstance(state.step, Show)
    state.forfeit([0])
    assert state.step.places == (2, 1)


def forfeit(table, seat):
    table.state.forfeit([seat])
    run_to_decision(table.puzzle)
    return table


def test_a_win_by_forfeit_waits_for_the_survivors_drops_and_for_nobody_elses(position):
    table = position({"a": "Ogre"}, {"a": PADDED})
    table.state.forfeit([1])
    assert table.state.step == Show(((EVERYONE, table.state.parties[0][m.Spot.A].drop),))
    assert table.state.playing() == [0]
    run_to_decision(table.puzzle)
    assert (false_claims(table), table["places"], table["ending"]) == ([], [1, 2], "forfeit")


def test_a_liar_does_not_win_by_forfeit(position):
    table = forfeit(position({"a": SHORT}, {}), 1)
    assert ([claim.seat for claim in false_claims(table)], table["places"]) == ([0], [1, 1])


def test_a_survivor_who_will_not_turn_up_a_drop_does_not_win(position):
    table = position({"a": SHORT}, {})
    table.state.forfeit([1])
    assert forfeit(table, 0)["places"] == [1, 1]


def test_a_liar_does_not_win_by_catching_the_other_liar_first(position):
    table = position({"a": SHORT}, {"a": PADDED}).play("attack a with hero")
    assert ([claim.seat for claim in false_claims(table)], table["places"]) == ([1, 0], [1, 1])


@pytest.mark.parametrize("moves", ["summon Ogre", "summon Ogre; lay Coin"])
def test_a_forfeit_cannot_make_a_liar_of_one_who_is_still_laying(position, moves):
    table = forfeit(position({"hand": ["Ogre", "Coin", "Big Gem"]}).play(moves), 1)
    assert (false_claims(table), table["places"]) == ([], [1, 2])


def test_earlier_drops_are_checked_though_another_is_being_laid(position):
    table = position({"a": SHORT, "hand": ["Ogre", "Big Gem"]}).play("summon Ogre")
    assert forfeit(table, 1)["places"] == [1, 1]


def test_a_guess_meets_every_price_even_if_only_one_way_does(position):
    hidden = {
        "a": {"card": "Imp", "drop": ["Coin"]},
        "b": {"card": "Ogre", "drop": ["Big Gem"]},
        "hand": ["Ogre", "Big Gem", "Bolt"],
        "deck": ["Dart", "Storm", "Imp"],
    }
    view, firsts = position(hidden).play("summon Ogre").state.view(1), set()
    for seed in range(30):
        side = view.imagine(Random(seed)).view(0).own
        assert side.drops[m.Spot.B] == ("Big Gem",)
        assert "Big Gem" in side.hand
        firsts.update(side.drops[m.Spot.A])
    assert firsts == {"Coin", "Dart"}


def circle_at(question, where=lambda view: True, **terms):
    circle = Circle(2, {"deck1": "forge", "deck2": "mire"}, game="grindea", **terms)
    while True:
        _, chain, player = circle.until(Moved)
        if player.view().question is question and where(player.view()):
            return circle, chain, player
        circle.log(circle.honest())


def position_of(player, wanted):
    """Return the position in the hand of the first such card, as the other player counts."""
    table = player.view()._known
    faces = table.faces(table.hands[player.view().seat])
    return next(n for n, face in enumerate(faces, 1) if wanted(table.card_set, face))


def assert_fouled(circle, liar, reason):
    verdict = circle.finish().verdict()
    [incident] = verdict.incidents
    assert (verdict.valid, verdict.ending, incident.player) == (True, Ending.FOUL, liar.index)
    assert reason in incident.reason
    assert verdict.result.places[circle.table.seating.index(liar.index)] == 2


def test_peers_catch_a_false_drop_before_the_result():
    circle, chain, liar = circle_at(Question.LAY)
    position = position_of(liar, lambda card_set, face: not card_set.value(face))
    for text in (f"lay #{position}", "done", "end"):
        circle.log(liar.link(chain, Moved(text, (), None)))
    *_, victim = circle.until(Moved)
    circle.log(victim.move(m.RESIGN))
    assert_fouled(circle, liar, "which is not loot")


def test_peers_catch_a_hero_that_is_no_character():
    circle, chain, liar = circle_at(Question.HERO)
    position = position_of(liar, lambda cards, face: not isinstance(cards.designs[face], Character))
    circle.log(liar.link(chain, Moved(f"hero #{position}", (), None)))
    assert_fouled(circle, liar, "which is not a character")


@pytest.mark.parametrize(("question", "text"), [(Question.HERO, "redraw"), (Question.LAY, "done")])
def test_peers_refuse_a_redraw_unshown_and_a_summoning_on_nothing(question, text):
    circle, chain, liar = circle_at(question)
    circle.log(liar.link(chain, Moved(text, (), None)))
    assert_fouled(circle, liar, "illegal move")


def test_peers_reshuffle_a_hand_that_is_shown_to_have_no_character(sample_set):
    material = str(Material(sample_set))
    for seed in range(50):
        circle = Circle(
            2, {"deck1": "1", "deck2": "1"}, seed=seed, game="grindea", material=material
        )
        act, _, player = circle.until(Moved)
        if act.text == "redraw":
            break
    assert (act.text, len(act.opened)) == ("redraw", 7)
    circle.log(circle.honest())
    assert circle.until(Moved)[2] is player
    assert all(player.view().own.hand)
    assert not any(circle.table.state.cards.faces)


def test_laying_names_and_opens_no_card():
    circle, _, player = circle_at(Question.LAY)
    act, *_ = circle.until(Moved)
    assert (act.text[:5], act.opened) == ("lay #", ())
    circle.log(circle.honest())
    own = player.view()
    assert all(own.own.drops[own.laying])
    assert circle.players[1 - player.index].view().sides[own.seat].drops[own.laying] == (None,)


def leave(circle, player):
    circle.log(player.leave())


@pytest.mark.parametrize(("rules", "wins"), [(1, True), (2, False)])
def test_between_peers_a_liar_wins_by_forfeit_only_under_the_first_rules(rules, wins):
    circle, chain, liar = circle_at(Question.LAY, rules=rules)
    position = position_of(liar, lambda card_set, face: not card_set.value(face))
    for text in (f"lay #{position}", "done", "end"):
        circle.log(liar.link(chain, Moved(text, (), None)))
    *_, victim = circle.until(Moved)
    leave(circle, victim)
    verdict = circle.finish().verdict()
    fouled = [each.player for each in verdict.incidents if each.kind is Ending.FOUL]
    assert (verdict.valid, fouled) == (True, [] if wins else [liar.index])
    assert verdict.result.places[circle.table.seating.index(victim.index)] == 1 + wins


@pytest.mark.parametrize("resigns", [True, False], ids=["resigns", "leaves"])
def test_a_player_who_gives_up_is_last(resigns):
    circle, _, player = circle_at(Question.TURN, lambda view: all(s.drops for s in view.sides))
    seat = player.view().seat
    if resigns:
        circle.log(player.move(m.RESIGN))
    else:
        leave(circle, player)
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.result.places[seat]) == (True, 2)
    assert verdict.ending is (Ending.PLAYED if resigns else Ending.LEFT)
    sides = circle.table.state.view(None).sides
    assert all(all(drop) for drop in sides[1 - seat].drops.values())
    assert {all(drop) for drop in sides[seat].drops.values()} == {resigns}
