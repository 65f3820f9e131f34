"""A move may be typed in many ways, and is always written in one (section 11)."""

import pytest

from dragonraid.engine.errors import MalformedMove
from dragonraid.engine.registry import find_game

GAME = find_game("royals")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("PLAY  k♦ with 7D, 3h", "play Kd with 7d 3h"),
        ("attack with kd", "attack Kd"),
        ("attack kd.2 3", "attack Kd.2 at 3"),
        ("block kd 10♠", "block Kd with 10s"),
        ("send kd.1 qs", "send Kd at Qs"),
        ("support kd 3h 2d with 5h 4h", "support Kd 2d 3h with 5h 4h"),
        ("take joker", "take Jk"),
        ("Done", "pass"),
    ],
)
def test_a_move_is_read_laxly_and_written_exactly(typed, written):
    assert str(GAME.parse(typed)) == written
    assert GAME.parse(written) == GAME.parse(typed)


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("", "choose from"),
        ("suport Kd 2d", "did you mean support"),
        ("lay 1d", "not a card"),
        ("play Kd with", "play Kd with 7d 3h"),
        ("attack Kd Qd", "one unit at a time"),
        ("attack Kd at ²", "attack Kd at 3"),
        ("attack Kd.0", "Kd.2"),
        ("support Kd", "your unit first"),
        ("joker 9h Kd", "swap Kd"),
        ("deck", "deck court"),
        ("end " * 60, "too long"),
    ],
)
def test_what_is_no_move_is_refused_with_a_way_out(typed, way_out):
    with pytest.raises(MalformedMove, match=way_out):
        GAME.parse(typed)
