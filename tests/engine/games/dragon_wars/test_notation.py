"""Moves are read and written as section 7 says."""

import pytest

from dragonraid.engine.errors import MalformedMove
from dragonraid.engine.registry import find_game

GAME = find_game("dragon-wars")


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("  PLAY  claws a go go ", "play Claws-A-Go-Go"),
        ("cast nuuu", "play Nuuu!"),
        ("play fireball, 2B", "play Fireball on 2b"),
        ("play Drain Life at 3", "play Drain Life on 3"),
        ("activate 1a 2b", "use 1a on 2b"),
        ("attack 1a 2", "attack 2 with 1a"),
        ("block with 2b", "block 2b"),
        ("refill", "refill 4"),
        ("Deck EMBER", "deck ember"),
    ],
)
def test_reading_is_lax(typed, exact):
    assert GAME.parse(typed) == GAME.parse(exact)
    assert str(GAME.parse(exact)) == exact


@pytest.mark.parametrize(
    "text",
    [
        *("", "plya Mend", "play", "play !", "play 2a", "play Mend on 0a", "discard Mend 2a"),
        *("attack", "attack 2", "block 2", "use 1a 2b 3c", "refill x", "end now", "x" * 101),
    ],
)
def test_what_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        GAME.parse(text)


def test_an_unknown_card_gets_the_nearest_name(refusal):
    assert "did you mean Fireball?" in refusal(["100 | Fireball", "100"], "1 play firebal")
    assert "no Mend in your hand" in refusal(["100 | Fireball", "100"], "1 play mend")
