"""These tests hold rule 7, on treaties."""

from random import Random

import pytest

from dragonraid.engine import IllegalMove
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import MalformedMove
from dragonraid.engine.games.siege.moves import MAX_NOTE, Offer, TreatyTerms
from dragonraid.engine.registry import find_game
from support.siege import state_after

GAME = find_game("siege")
ROWS = "8c||||5c|3d||||Qh"


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ("1 draw; 1 treaty", "rule 7.1"),
        ("1 tuck; 1 treaty", "rule 7.1"),
        ("1 treaty; 1 cancel; 1 treaty", "rule 7.1"),
        ("1 treaty; 1 offer draw; 2 decline; 1 treaty", "rule 7.1"),
        ("1 treaty; 1 offer draw; 2 treaty", "rule 7.1"),
        ("1 treaty; 1 offer kills", "rule 7.2"),
        ("1 treaty; 1 name 2h", "only cards on the board"),
        ("1 treaty; 1 name 3d; 1 name 3d", "already"),
        ("1 treaty; 1 name 3d; 1 offer draw", "rule 7.2"),
        ("1 treaty; 1 offer draw; 1 accept", "not asked"),
        ("1 treaty; 1 offer surrender; 2 accept", "play 'resign'"),
    ],
)
def test_a_refusal_names_its_rule(refusal, moves, rule):
    assert rule in refusal(ROWS, moves)


def test_a_declined_treaty_kills_nothing_and_the_turn_goes_on(play):
    outcome = play(ROWS, "1 treaty; 1 name 3d; 1 offer kills; 2 decline; 1 place 1")
    assert outcome["rows"] == "8c 2c||||5c|3d||||Qh"


def test_cards_named_in_one_treaty_are_not_carried_into_the_next(play):
    dropped = "1 treaty; 1 name 3d; 1 cancel; 1 place 1"
    outcome = play(ROWS, f"{dropped}; 2 treaty; 2 name 5c; 2 offer kills; 1 accept")
    assert outcome["killed"] == ["5c"]


def test_a_treaty_may_be_offered_with_an_empty_deck(play):
    assert play(ROWS, "1 treaty; 1 offer draw; 2 decline; 1 pass", decks="|")["turn"] == 2


def test_a_surrender_is_accepted_by_resigning():
    state = state_after(ROWS, "treaty", "offer surrender", "resign")
    assert state.step.places == (1, 2)
    assert "B surrenders." in [event.words("AB") for event in state.events]


@pytest.mark.parametrize(
    ("rows", "named", "places"),
    [
        ("|||||||||5c 5d", ["5d"], [1, 2]),
        ("||||5c|3d||||", ["5c"], [2, 1]),
        ("||||5c|3d||||", ["5c", "3d"], [1, 1]),
    ],
)
def test_kills_that_decide_the_game_end_it_at_once(play, rows, named, places):
    moves = ["1 treaty", *(f"1 name {face}" for face in named), "1 offer kills", "2 accept"]
    assert play(rows, ";".join(moves), decks="|")["places"] == places


def test_without_treaties_a_turn_starts_with_its_card_drawn():
    state = state_after(ROWS, options={"treaties": "off"})
    assert state.view(0).drawn == "2c"
    with pytest.raises(IllegalMove, match="without treaties"):
        state.play(GAME.parse("treaty"))
    assert GAME.configure(Setup(2, {"treaties": "no"})).settings["treaties"] == "off"


@pytest.mark.parametrize("text", ["Name AH: resign", "{} {0} %s", "<b>龍</b>", "x" * MAX_NOTE])
def test_a_line_of_text_is_shown_as_it_is_and_does_nothing(text):
    state = state_after(ROWS, "treaty", f"offer draw: {text}")
    assert state.events[-1].words("AB") == f'Not binding: "{text}"'
    assert GAME.parse(str(state.offer)) == state.offer
    bare = state_after(ROWS, "treaty", "offer draw")
    for each in (state, bare):
        each.play(GAME.parse("decline"))
    assert state.view(None) == bare.view(None)


def test_a_line_of_text_stays_on_its_line_and_inside_its_quotes():
    assert GAME.parse('offer draw:  no"\n\tB resigns. ').note == "no' B resigns."


@pytest.mark.parametrize("text", ["x" * (MAX_NOTE + 1), "\x1b[2J", "\x9b1m", "\u202eabc", "\ud800"])
def test_a_line_that_is_too_long_or_is_not_text_is_refused(text):
    with pytest.raises(MalformedMove, match=r"rule 7\.5"):
        GAME.parse(f"offer draw: {text}")
    with pytest.raises(MalformedMove):
        Offer(TreatyTerms.DRAW, text)


@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        (["offer surrender"], "decline"),
        (["offer draw"], "decline"),
        (["name Qh", "offer kills"], "decline"),
        (["name 5c", "offer kills"], "accept"),
    ],
)
def test_the_basic_bot_accepts_only_what_helps_it(moves, answer):
    view = state_after(ROWS, "treaty", *moves).view(1)
    assert str(make_bot("basic", GAME, Random(1)).choose(view)) == answer


def test_basic_bots_agree_to_a_draw_in_a_deadlock():
    state = state_after("5c||||Kc Ac As Ad Ah Kd|||||Qh", quiet=30)
    bot, played = make_bot("basic", GAME, Random(1)), []
    for _ in range(3):
        played.append(bot.choose(state.view(state.step.seat)))
        state.play(played[-1])
    assert (list(map(str, played)), state.step.places) == (
        ["treaty", "offer draw", "accept"],
        (1, 1),
    )


@pytest.mark.parametrize(
    ("rows", "moves", "answer"),
    [
        ("3c|||||Ah Kd Kh||||Qh", ["offer surrender"], "decline"),
        ("3c|||||Ah Kd Kh||||Qh", ["offer draw"], "decline"),
        ("Qc||||Ac Ks Kc|||||2d", ["offer draw"], "accept"),
        ("Qc||||Ac|Ah||||Qh", ["name Ah", "offer kills"], "decline"),
        ("Qc||||Ac|Ah||||Qh", ["name Ac", "offer kills"], "accept"),
    ],
)
def test_the_expert_accepts_only_what_helps_it(rows, moves, answer):
    state = state_after(rows, "treaty", *moves)
    assert str(make_bot("expert:20", GAME, Random(1)).choose(state.view(1))) == answer


def test_the_expert_starts_no_treaty_even_in_a_deadlock():
    view = state_after("5c||||Kc Ac As Ad Ah Kd|||||Qh", quiet=30).view(0)
    assert str(make_bot("expert", GAME, Random(1)).choose(view)) == "draw"
