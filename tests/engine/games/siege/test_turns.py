"""These tests hold rules 2 to 6 and 8, on turns, fights and endings."""

from random import Random

import pytest

from dragonraid.engine import Decide, Over, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.events import Tone
from dragonraid.engine.games.siege.cards import PACKS
from dragonraid.engine.games.siege.manoeuvres import marches, placings
from dragonraid.engine.registry import find_game
from support.siege import state_after

GAME = find_game("siege")
APART = "8c||Kc 4s|9s 9c 3c||||6d||Qh"
MET = "8c||||5c 5d|||||Qh"


def test_each_deals_five_cards_to_their_five_rows_and_black_starts():
    state = GAME.configure(Setup(2)).start()
    assert (SeededDealer(Random(1)).run(state), state.round) == (Decide(0), 1)
    view = state.view(0)
    assert [view.field.rows_of(seat) for seat in (0, 1)] == [[5, 4, 3, 2, 1], [6, 7, 8, 9, 10]]
    assert view.decks == ((None,) * 21,) * 2


def test_only_the_drawer_sees_a_card_that_is_drawn_and_tucked():
    state = state_after(APART, "draw", decks="Js 7s | 2h")
    assert [state.view(seat).drawn for seat in (0, 1, None)] == ["Js", None, None]
    state.play(GAME.parse("tuck"))
    assert [state.view(seat).decks[0] for seat in (0, 1)] == [(None, "Js"), (None, None)]
    assert not any("Js" in event.words("AB") for event in state.events)


def test_a_tucked_card_comes_round_again(play):
    moves = "1 tuck; 1 pass; 2 tuck; 2 pass; 1 place 1; 2 tuck; 2 pass; 1 place 1"
    assert play(APART, moves, decks="Js 7s | 2h")["rows"].startswith("8c 7s Js|")


@pytest.mark.parametrize(
    ("rows", "allowed"), [(APART, [5, 3, 1]), (MET, [5, 1]), ("|||||||6d||Qh", [1])]
)
def test_a_card_is_placed_beside_another_or_just_ahead_or_else_at_home(rows, allowed):
    assert [move.row for move in placings(state_after(rows).field, 0)] == allowed


def test_any_cards_of_one_row_move_one_row_either_way():
    assert list(map(str, marches(state_after("8c|Kc 4s|9s 9c|||||6d||Qh").field, 0))) == [
        "move 9c 9s forward",
        *("move 9s forward", "move 9c forward", "move 9s back", "move 9c back"),
        *("move Kc 4s back", "move Kc forward", "move 4s forward", "move Kc back", "move 4s back"),
        "move 8c forward",
    ]


@pytest.mark.parametrize(
    ("rows", "moves", "rule"),
    [
        (APART, "1 place 2", "rule 3.2"),
        (APART, "1 place 6", "rule 3.2"),
        (APART, "1 place 0", "rule 3.2"),
        (APART, "1 place 4", "rule 2.3"),
        ("|||||||6d||Qh", "1 place 2", "home row, 1"),
        (APART, "1 move 8c forward", "rule 3.1"),
        (APART, "1 tuck; 1 place 1", "rules 3.3"),
        (APART, "1 tuck; 1 move 8c back", "no row behind"),
        (APART, "1 tuck; 1 move Kc 9s forward", "one row"),
        (APART, "1 tuck; 1 move 6d forward", "You have no 6d"),
        (APART, "1 tuck; 1 move 2c forward", "You have no 2c"),
        (APART, "1 tuck; 1 move 9s 9c back", "rule 2.3"),
        (MET, "1 place 6", "rule 4"),
        (MET, "1 tuck; 1 move 5c forward", "rule 4"),
        (MET, "1 place 1; 2 place 4", "rule 4"),
        ("8c|||||||||5c 5d", "1 place 11", "rule 4"),
    ],
)
def test_a_refusal_names_its_rule(refusal, rows, moves, rule):
    assert rule in refusal(rows, moves)


def test_cards_may_retreat_from_a_fight(play):
    outcome = play("8c||||5c Kd|||||Qh", "1 tuck; 1 move 5c back")
    assert outcome["rows"] == "8c|||5c|Kd|||||Qh"


def test_with_an_empty_deck_a_player_only_moves_or_passes(play, refusal):
    assert play(APART, "1 move 8c forward", decks="| 2h")["rows"].startswith("|8c|")
    assert "rules 3.3 and 3.4" in refusal(APART, "1 draw", decks="| 2h")


def test_a_row_fights_once_after_every_turn(play):
    rows = "8c||||4c 3c 5c Kd|||||Qh"
    assert play(rows, "1 pass", decks="|")["killed"] == ["3c"]
    assert play(rows, "1 pass; 2 pass", decks="|")["killed"] == ["3c", "4c"]


@pytest.mark.parametrize(("first", "second"), [("5c", "5s"), ("5s", "5c")])
def test_of_equal_cards_the_first_to_come_is_killed(play, first, second):
    placed = play(f"8c||||{first} Kd|||||Qh", "1 place 5", decks=f"{second} |")
    moved = play(f"8c|||{first} {second}|Kd|||||Qh", "1 move 5c 5s forward", decks="|")
    assert placed["killed"] == moved["killed"] == [first]


def test_a_fight_and_a_turn_are_told_in_their_tones():
    events = state_after("8c||||5c Kd|||||Qh", "pass", decks="|").events
    assert [(event.words("AB"), event.tone) for event in events[1:]] == [
        ("Fight in row 5: 5c (5) against Kd (13).", Tone.FIGHT),
        ("5c is killed.", Tone.PLAIN),
        ("Turn 2: B", Tone.HEADING),
    ]


def test_the_home_row_is_won_only_once_it_is_cleared(play):
    rows, storm = "||||||||Ac|2d 3d", "1 place 10"
    assert play(rows, storm, decks="Ks | 2h")["places"] == []
    assert play(rows, f"{storm}; 2 tuck; 2 pass", decks="Ks | 2h")["places"] == [1, 2]
    assert play("|3d||||||||Qh", "2 place 1", turn=2)["places"] == [2, 1]


def test_a_player_loses_with_no_card_on_the_board_or_in_the_deck(play):
    assert play("||||5c Kd|||||", "1 pass", decks="| 2h")["places"] == [2, 1]
    assert play("||||5c Kd|||||", "1 tuck; 1 pass")["places"] == []


def test_sixty_quiet_turns_draw_the_game(play):
    assert play(MET, "1 pass", decks="|", quiet=58)["places"] == []
    assert play(MET, "1 pass; 2 move Qh forward", decks="|", quiet=58)["places"] == [1, 1]


@pytest.mark.parametrize(
    "moves",
    [
        "1 place 1",
        "1 tuck; 1 move 7c forward",
        "1 treaty; 1 name 8c; 1 offer kills; 2 accept; 1 tuck; 1 pass",
    ],
)
def test_a_card_placed_or_killed_ends_a_quiet_spell(play, moves):
    outcome = play("8c|||7c|5d|||||Qh", moves, quiet=59)
    assert (outcome["quiet"], outcome["places"]) == (0, [])


@pytest.mark.parametrize(
    ("decks", "result"),
    [("2c | 2h", Over((1, 1), (3, 3))), ("2c | 2h 3h", Over((2, 1), (3, 4)))],
)
def test_when_time_is_called_the_turn_is_finished_and_cards_decide(decks, result):
    state = state_after(MET, "draw", decks=decks)
    state.call_last_round()
    state.play(GAME.parse("place 1"))
    assert state.step == result


def test_a_forfeit_loses_whatever_the_standings():
    state = state_after(APART)
    state.forfeit([])
    assert state.step == Decide(0)
    state.forfeit([0])
    state.forfeit([1])
    assert (state.step, state.playing()) == (Over((2, 1), (7, 3)), [1])


def test_a_guess_keeps_each_deck_its_colour_and_the_tucked_cards_their_places():
    state, random = GAME.configure(Setup(2)).start(), Random(3)
    dealer, bot = SeededDealer(random), make_bot("basic", GAME, random)
    while dealer.run(state) and state.round < 13:
        state.play(bot.choose(state.view(state.step.seat)))
    view = state.view(0)
    guesses = [view.imagine(random) for _ in range(2)]
    assert any(view.decks[0])
    assert guesses[0].cards.faces != guesses[1].cards.faces
    for guess in guesses:
        assert guess.view(0) == view
        assert (set(guess.cards.faces[:26]), set(guess.cards.faces[26:])) == tuple(map(set, PACKS))
