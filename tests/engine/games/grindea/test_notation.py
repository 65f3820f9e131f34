"""A move may be typed in many ways, and is always written in one."""

import pytest

from dragonraid.engine.errors import MalformedMove
from dragonraid.engine.registry import find_game

GAME = find_game("grindea")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  SUMMON   kilnhog ", "summon Kilnhog"),
        ("lay pot LID", "lay Pot Lid"),
        ("hero # 3", "hero #3"),
        ("Attack H with B", "attack hero with b"),
        ("ability a c", "ability a on c"),
        ("use old map on hero", "use Old Map on hero"),
        ("cast wildfire", "play Wildfire"),
        ("deck My Deck", "deck my-deck"),
        ("end turn", "end"),
        ("pass", "end"),
    ],
)
def test_a_move_is_read_laxly_and_written_one_way(typed, written):
    assert str(GAME.parse(typed)) == written


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("", "choose from"),
        ("sumon Imp", "did you mean summon"),
        ("summon Imp with Coin", "like 'summon Kilnhog'"),
        ("attack a", "like 'attack a with hero'"),
        ("attack d with hero", "a, b, c or hero"),
        ("play Scorch on", "like 'play Scorch on hero'"),
        ("end now", "like 'end'"),
        ("lay " + "x" * 200, "too long"),
    ],
)
def test_what_is_no_move_is_refused_with_the_way_out(typed, way_out):
    with pytest.raises(MalformedMove, match=way_out):
        GAME.parse(typed)
