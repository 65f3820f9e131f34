"""Moves, position files and settings are read as people write them."""

import pytest

from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import MalformedMove, SetupError
from dragonraid.engine.position import run_position
from dragonraid.engine.registry import find_game, guide_for
from support.siege import state_after

GAME = find_game("siege")
ROWS = "8c||||5c|3d||||Qh"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  PLACE  in row 05 ", "place 5"),
        ("Move 5♣, ks F", "move Ks 5c forward"),
        ("move 10H backwards", "move 10h back"),
        ("discard", "tuck"),
        ("NAME a♥", "name Ah"),
        ("offer kill:", "offer kills"),
        ("Offer Draw :Time: Late", "offer draw: Time: Late"),
    ],
)
def test_reading_is_lax_and_writing_exact(typed, written):
    assert str(GAME.parse(typed)) == written


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "choose from"),
        ("plaec 5", "did you mean place"),
        ("place", "place 5"),
        ("place -1", "place 5"),
        ("move 5c", "move 5c 5s forward"),
        ("move forward", "move 5c 5s forward"),
        ("move 5c 5C back", "twice"),
        ("name 1h", "not a card"),
        ("offer peace", "offer draw"),
        ("pass: hello", "like this: pass"),
        ("place " + "9" * 5000, "at most 400"),
    ],
)
def test_a_malformed_move_is_refused_with_advice(typed, advice):
    with pytest.raises(MalformedMove, match=advice):
        GAME.parse(typed)


def test_the_position_file_in_the_rules_does_what_it_expects():
    result = run_position(guide_for("siege").rules().split("```")[1])
    assert (result.outcome["killed"], result.surprises) == (["3c", "9h"], {})


@pytest.mark.parametrize(
    ("rows", "keys", "fault"),
    [
        ("8c|Qh", {}, "10 lists"),
        (ROWS, {"decks": "2c"}, "2 lists"),
        (ROWS, {"decks": "1c |"}, "In 'decks', '1c' is not a card"),
        (ROWS, {"decks": "5c |"}, "5c is listed twice"),
        (ROWS, {"decks": "2h |"}, "Black's deck cannot hold 2h"),
        (ROWS, {"quiet": 60}, "from 0 to 59"),
        (ROWS, {"turn": 3}, "from 1 to 2"),
        ("3c 4c 5c 6c|||||||||Qh", {}, "rule 2.3"),
        ("||||3d|5c||||", {}, "rule 4"),
        ("3d|||||||||", {}, "over already"),
    ],
)
def test_a_position_that_cannot_arise_is_refused(rows, keys, fault):
    with pytest.raises(SetupError, match=fault):
        state_after(rows, **keys)


@pytest.mark.parametrize(
    "setup", [Setup(3), Setup(2, starts=(9, 9)), Setup(2, survivors=2), Setup(2, material="x")]
)
def test_a_table_that_siege_cannot_have_is_refused(setup):
    with pytest.raises(SetupError, match="Siege"):
        GAME.configure(setup)
