"""These tests hold rules 2 to 9. A seat is `hand | units | resources | graveyard | deck`."""

import json
import re
from itertools import combinations
from random import Random

import pytest

from dragonraid.engine import Decide, Mix, SeededDealer
from dragonraid.engine.errors import SetupError
from dragonraid.engine.games.royals.cards import RESOURCES, UNITS, Kind, in_order, worth
from dragonraid.engine.games.royals.options import Tide
from dragonraid.engine.games.royals.tide import Matchup
from dragonraid.engine.games.royals.units import Unit
from dragonraid.engine.position import run_position, run_to_decision
from dragonraid.engine.registry import find_game, guide_for

GAME = find_game("royals")
AREAS = ("hand", "units", "resources", "graveyard", "deck")


def seat(text):
    """A star marks a tapped card and `!` a new one. Unless given, the deck is 2c 3c 4c."""
    words = [
        [w.replace("*", " tapped").replace("!", " new") for w in a.split()] for a in text.split("|")
    ]
    return {"deck": ["2c", "3c", "4c"]} | dict(zip(AREAS, words, strict=False))


def play(seats, moves, **options):
    lines = ['game = "royals"', f"moves = {json.dumps(moves.split(';'))}", "[options]"]
    lines += (f'{name} = "{value}"' for name, value in options.items())
    for each in map(seat, seats):
        lines += ["[[seats]]", *(f"{key} = {json.dumps(cards)}" for key, cards in each.items())]
    return run_position("\n".join(lines)).outcome


def refusal(seats, moves, **options):
    outcome = play(seats, moves, **options)
    assert outcome.get("illegal") == len(moves.split(";")), outcome
    return outcome["reason"]


def state_after(seats, *moves):
    puzzle = GAME.puzzle({"seats": list(map(seat, seats))})
    for move in moves:
        puzzle.state.play(GAME.parse(move))
        run_to_decision(puzzle)
    return puzzle.state


def test_a_turn_untaps_its_player_and_draws_one_card():
    after = play(["| Kd* | 5d*", "| Qs* | 6s*"], "1 end")
    assert after["hands"] == [[], ["2c"]]
    assert after["units"] == [["Kd tapped"], ["Qs"]]
    assert after["resources"] == [["5d tapped"], ["6s"]]


def test_a_drawn_card_is_mixed_into_the_hand():
    state = state_after(["", "9s 5s"])
    state.play(GAME.parse("end"))
    SeededDealer(Random(0)).serve(state)
    assert state.step == Mix(((1, tuple(state.sides[1].hand)),))
    assert len(state.sides[1].hand) == 3


def test_one_resource_and_one_attack_a_turn():
    assert "one resource" in refusal(["2d 3d", ""], "1 lay 2d; 1 lay 3d")
    assert "only once" in refusal(["Ad | Kd | 8d 3d", ""], "1 attack Kd; 1 play Ad; 1 attack Ad")


def test_low_cards_are_laid_and_high_cards_played():
    assert "2 to 8" in refusal(["9d", ""], "1 lay 9d")
    assert "9 to ace" in refusal(["8d | | 8h", ""], "1 play 8d")
    assert "no Kd in your hand" in refusal(["Kh | | 8h 8d", ""], "1 play Kd")


def test_a_unit_costs_its_value_less_three():
    assert play(["Ad 4d | | 7d", ""], "1 lay 4d; 1 play Ad")["units"][0] == ["Ad new"]
    assert "Ad costs 11" in refusal(["Ad | | 7d 3d 8h*", ""], "1 play Ad")


def test_change_is_lost():
    assert "come to 4" in refusal(["9d 9h | | 8d 4d", ""], "1 play 9d; 1 play 9h")


@pytest.mark.parametrize(
    ("move", "untapped"), [("play Kd", "8d 5d 4h"), ("play Kd with 8d 4h", "7d 5d 3d")]
)
def test_payment_wastes_least_unless_it_is_named(move, untapped):
    resources = play(["Kd | | 8d 7d 5d 4h 3d", ""], f"1 {move}")["resources"][0]
    assert [each for each in resources if "tapped" not in each] == untapped.split()


def test_a_named_payment_must_be_untapped_and_enough():
    table = ["Kd | | 8d 7d* 5d", ""]
    assert "no untapped resource 7d" in refusal(table, "1 play Kd with 7d 5d")
    assert "no untapped resource 5d" in refusal(table, "1 play Kd with 5d 5d")
    assert "come to 8" in refusal(table, "1 play Kd with 8d")


def test_coloured_resources_pay_for_their_own_colour():
    table = ["9d 9s | | 6c 8h", ""]
    assert play(table, "1 play 9d", coloured_resources="on")["resources"][0] == ["6c", "8h tapped"]
    assert "own colour" in refusal(table, "1 play 9s with 8h", coloured_resources="on")


@pytest.mark.parametrize(("unit", "why"), [("9d", "tower"), ("Kd!", "arrived"), ("Kd*", "tapped")])
def test_who_may_not_attack(unit, why):
    assert why in refusal([f"| {unit}", ""], f"1 attack {unit[:2]}")


def test_each_unblocked_unit_discards_a_card_and_a_new_assassin_may_be_one():
    after = play(["| Kd Ah!", ""], "1 attack Kd; 1 attack Ah")
    assert (after["graveyards"][1], after["decks"][1]) == (["2c", "3c"], ["4c"])


def test_blocks_and_sendings_are_one_to_one():
    table, attack = ["| Kd Qd", "| 9s 10s Js* Jc*"], "1 attack Kd; 1 attack Qd"
    assert "already" in refusal(table, f"{attack}; 2 block Kd 9s; 2 block Qd 9s")
    assert "is blocked" in refusal(table, f"{attack}; 2 block Kd 9s; 2 block Kd 10s")
    assert "tapped" in refusal(table, f"{attack}; 2 block Kd Js")
    assert "already" in refusal(table, f"{attack}; 1 send Kd Js; 1 send Qd Js")
    assert "untapped" in refusal(table, f"{attack}; 1 send Kd 9s")


@pytest.mark.parametrize(
    ("attacker", "defender", "fallen"),
    [
        ("Kd", "Kc", "Kd Kc"),
        ("Kd", "Ks", ""),
        ("Qh", "Kc", "Qh"),
        ("Jh", "10s", "10s"),
        ("Jh", "10s+3s+8c+5c", "Jh"),
        ("Ad", "Ks+8s", "Ad Ks"),
        ("Ad", "As", "Ad As"),
        ("Ad", "9s", ""),
        ("Ad", "9s+2c", "Ad"),
        ("Kh+8h", "As", "Kh As"),
        ("Kd", "Kc*", "Kc"),
        ("Jd", "Kc*", "Jd"),
        ("Ad", "Ks*", "Ks"),
        ("Jh", "As*", "As"),
        ("Ad", "As*", "As"),
    ],
)
def test_who_falls(attacker, defender, fallen):
    one, other = (re.split(r"[+*]", unit)[0] for unit in (attacker, defender))
    meeting = "1 send" if "*" in defender else "2 block"
    after = play([f"| {attacker}", f"| {defender}"], f"1 attack {one}; {meeting} {one} {other}")
    assert [graveyard[0] for graveyard in after["graveyards"] if graveyard] == fallen.split()
    assert after["decks"][1] == ["2c", "3c", "4c"]


BLOCKED = "1 attack Kd; 2 block Kd Js"
DEFENDED = ["3d | Kd | 4d", "2s 3s 2c 3c 8s 9s | Js Qs | 8c 4c 3c"]


def test_the_defender_supports_first_and_the_attacker_may_answer():
    assert state_after(DEFENDED, "attack Kd", "block Kd Js").step == Decide(1)
    after = play(DEFENDED, f"{BLOCKED}; 2 support Js 2s; 1 support Kd 3d")
    assert after["units"] == [["Kd+3d tapped"], ["Qs"]]
    assert after["graveyards"][1] == ["Js", "2s"]


def test_a_pass_is_not_final_if_another_then_supports():
    table = ["2d | Kd | 4d", "2s | Ks | 2c"]
    after = play(table, "1 attack Kd; 2 block Kd Ks; 2 pass; 1 support Kd 2d; 2 support Ks 2s")
    assert after["units"] == [["Kd+2d tapped"], ["Ks+2s"]]


@pytest.mark.parametrize(
    ("support", "why"),
    [
        ("Js 2c", "turn the tide"),
        ("Js 2s 3s", "2s is spare"),
        ("Js 9s", "2 to 8"),
        ("Qs 2s", "not fighting"),
        ("Js 2h", "no 2h in your hand"),
    ],
)
def test_supports_that_are_refused(support, why):
    assert why in refusal(DEFENDED, f"{BLOCKED}; 2 support {support}")


def test_an_assassin_takes_no_support():
    moves = "1 attack Kd; 2 block Kd As; 2 support As 8s"
    assert "assassin" in refusal(["| Kd", "8s Jk | As | 8c"], moves, tide="free")


def test_supports_turn_the_tide_together_each_or_not_at_all():
    table, both = ["| Kd", "2s 3s | 9s | 2c 3c"], "1 attack Kd; 2 block Kd 9s; 2 support 9s 2s"
    assert play(table, f"{both} 3s")["units"][1] == ["9s+2s+3s"]
    assert "one at a time" in refusal(table, f"{both} 3s", tide="each")
    assert "turn the tide" in refusal(table, both, tide="each")
    assert play(table, f"{both}; 2 support 9s 3s", tide="free")["units"][1] == ["9s+2s+3s"]


def test_supports_added_at_once_are_paid_for_apart():
    moves = "1 attack Kd; 2 block Kd 9s; 2 support 9s 2s 3s"
    assert "paid apart" in refusal(["| Kd", "2s 3s | 9s | 8c"], moves)


@pytest.mark.parametrize("tide", Tide)
def test_the_supports_on_offer_are_all_that_the_rule_allows(tide):
    random, low, several = Random(1), sorted(RESOURCES), 0
    for _ in range(150):
        attacker, defender = (
            Unit(
                face, random.random() < 0.5, False, () if face[0] == "A" else (random.choice(low),)
            )
            for face in random.sample(sorted(UNITS), 2)
        )
        matchup = random.choice(
            [Matchup(attacker, defender, True), Matchup(defender, attacker, False)]
        )
        held = random.choices(low, k=6)
        every = {in_order(cards) for size in range(1, 7) for cards in combinations(held, size)}
        allowed = [
            cards for cards in every if worth(cards) <= 20 and not matchup.objection(cards, tide)
        ]
        assert sorted(matchup.ways(held, tide, 20)) == sorted(allowed)
        assert not (allowed and matchup.own.kind is Kind.ASSASSIN)
        several += any(len(cards) > 1 for cards in allowed)
    assert bool(several) == (tide is Tide.TOGETHER)


def test_a_joker_swaps_two_cards_and_leaves_the_game():
    after = play(["Jk | 9d+2h* | | Kd", ""], "1 joker 9d; 1 swap Kd")
    assert (after["hands"][0], after["units"][0]) == ([], ["Kd tapped"])
    assert after["graveyards"][0] == ["9d", "2h"]


def test_a_card_that_a_joker_takes_back_is_known_to_all_and_can_be_played():
    state = state_after(["Jk 8d 5h | | 2d*", ""], "joker 2d", "swap 8d")
    side = state.view(1).sides[0]
    assert (side.held, side.unknown, side.resources[0].tapped) == (("2d",), 1, True)
    state.play(GAME.parse("lay 2d"))
    assert state.view(1).sides[0].held == ()


def test_each_swapped_card_must_be_allowed_where_it_lands():
    table = ["Jk Qd | Kd | 5d | 2h 3h", ""]
    assert "among your units" in refusal(table, "1 joker Kd; 1 swap 2h")
    assert "among your resources" in refusal(table, "1 joker 5d; 1 swap Qd")
    assert "move nothing" in refusal(table, "1 joker 2h; 1 swap 3h")
    assert "can be the second" in refusal(table, "1 joker Qd")


def test_a_swapped_unit_takes_over_the_arrival_time_and_the_fight():
    assert "arrived" in refusal(["Jk Kd | 9d!", ""], "1 joker 9d; 1 swap Kd; 1 attack Kd")
    after = play(["| Kd", "Jk As | Js"], f"{BLOCKED}; 2 joker Js; 2 swap As")
    assert (after["graveyards"], after["hands"][1]) == ([["Kd"], ["As"]], ["Js"])


def test_a_tower_among_the_attackers_strikes_with_what_it_has():
    swap = "1 joker Kd; 1 swap 9d"
    armed = play(["Jk | Kd 9d+8d+5d+5h", "| Js"], f"{BLOCKED}; {swap}")
    assert armed["units"] == [["9d+8d+5d+5h tapped", "Kd"], []]
    assert play(["Jk | Kd 9d", ""], f"1 attack Kd; {swap}")["graveyards"][1] == []


def test_a_joker_at_the_turns_end_may_be_answered():
    table = ["Jk | 10d | | Ad |", "Jk | 9s | | Ks"]
    assert play(table, "1 end; 2 joker 9s; 2 swap Ks")["places"] == [2, 1]
    assert play(table, "1 end; 2 joker 9s; 2 swap Ks; 1 joker 10d; 1 swap Ad")["places"] == [1, 2]


def test_a_seat_is_asked_while_its_joker_is_unseen_wherever_it_lies():
    assert state_after(["", "5s | | | | 2c Jk"], "end").round == 1
    assert state_after(["", "5s | | | Jk"], "end").round == 2


def test_twins_are_told_apart():
    after = play(["Jk Kd | Kd Kd+2h", ""], "1 attack Kd.2; 1 joker Kd.2; 1 swap Kd.3")
    assert (after["units"][0], after["graveyards"][0]) == (["Kd", "Kd tapped"], ["2h"])


def test_the_game_ends_with_the_turn_in_which_a_deck_runs_out():
    table = ["9d | Kd Qd | 6d", "| | | | 2c"]
    assert play(table, "1 attack Kd; 1 attack Qd; 1 play 9d")["places"] == []
    assert play(table, "1 attack Kd; 1 attack Qd; 1 play 9d; 1 end")["scores"] == [34, 0]
    assert play(table, "1 end; 2 lay 2c; 2 end")["places"] == [1, 2]


@pytest.mark.parametrize(
    ("one", "other", "places"),
    [
        ("| Qd | 8d | 8h", "| Ks", [2, 1]),
        ("| Kd | 8d | 2h Jk", "| Ks | | 3s", [2, 1]),
        ("| Kd | 8d | 3h", "| Ks | 7s | 3s", [1, 2]),
        ("| Kd+2d | 8d | 3h", "| Ks | 8s | 3s", [1, 1]),
    ],
)
def test_units_decide_then_graveyards_then_resources(one, other, places):
    assert play([f"{one} |", other], "1 end")["places"] == places


def test_supports_may_score():
    after = play(["| Qd+2d | | |", "| Ks"], "1 end", supports_score="on")
    assert (after["scores"], after["places"]) == ([14, 13], [1, 2])


def test_among_four_each_attacker_names_its_opponent():
    table = ["| Kd Qd", "| 9s", "| 9h", ""]
    assert "Name an opponent" in refusal(table, "1 attack Kd")
    assert "Name an opponent" in refusal(table, "1 attack Kd at 1")
    attack = "1 attack Kd at 3; 1 attack Qd at 4"
    assert "not attacking you" in refusal(table, f"{attack}; 3 block Qd 9h")
    assert play(table, f"{attack}; 3 block Kd 9h")["graveyards"] == [[], [], ["9h"], ["2c"]]


def test_among_four_responses_go_round_from_the_attackers_left():
    state, asked = state_after(["Jk | Kd", "Jk", "Jk", "Jk"], "attack Kd at 3"), []
    while isinstance(state.step, Decide):
        asked.append(state.step.seat)
        state.play(GAME.parse("pass"))
    assert asked == [1, 2, 3, 0]


def test_the_others_play_on_after_a_resignation():
    table = ["| Kd", "| 9s", "| 10h", "| | | | 2c"]
    after = play(table, "1 resign; 2 end; 3 end; 4 end")
    assert (after["places"], after["scores"]) == ([4, 2, 1, 3], [0, 9, 10, 0])


def test_resigning_does_not_undo_an_empty_deck():
    assert play(["| | | |", "| 9s", "", "| Ks"], "1 resign")["places"] == [4, 2, 3, 1]


@pytest.mark.parametrize("bad", ["Zz", "| 5d", "| Ad+2d", "| | Kd", "| | 2d!", "| Ks!", "2d " * 60])
def test_an_impossible_position_is_refused(bad):
    with pytest.raises(SetupError, match="Seat 2"):
        play(["", bad], "1 end")


def test_the_rulebooks_position_comes_true():
    example = re.search(r'game = "royals".*?(?=```)', guide_for("royals").rules(), re.DOTALL)[0]
    result = run_position(example)
    assert "illegal" not in result.outcome
    assert result.surprises == {}
