from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonraid.engine.errors import MalformedMove
from dragonraid.engine.registry import find_game

parse = find_game("dragon-raid").parse

WORDS = [
    "attack",
    "defend",
    "heal",
    "ambush",
    "raise",
    "sortie",
    "exchange",
    "capture",
    "burn",
    "take",
    "post",
    "drop",
    "lay",
    "lift",
    "assist",
    "use",
    "wizard",
    "both",
    "field",
    "hand",
    "2",
    "0",
    "²",
    "٣",
    "+3",
    "+",
    "#1",
    "#0",
    "Dr",
    "9d",
    "10H",
    "k♦",
    "9d=thief",
    "Dr=",
    "tower",
    ",",
    "-1",
]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  ATTACK 2 k♦, 9D ", "attack 2 Kd 9d"),
        ("heal 9h+ 2", "heal 9h +2"),
        ("ambush qc = Fighter DEFENSE", "ambush Qc=fighter defence"),
        ("post The High Priestess", "post high-priestess"),
        ("raise +4", "raise 4"),
    ],
)
def test_reading_is_lax_and_writing_is_exact(typed, written):
    assert str(parse(typed)) == written


@pytest.mark.parametrize(
    ("typed", "help"),
    [
        ("atack 2 9d", "did you mean attack"),
        ("attack 9d", "attack 2 Kd 9d"),
        ("defend 1d", "not a card"),
        ("raise -1", "raise 3"),
        ("raise " + "9" * 5000, "at most 200"),
    ],
)
def test_a_malformed_move_is_told_how_to_be_written(typed, help):
    with pytest.raises(MalformedMove, match=help):
        parse(typed)


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_any_text_is_refused_or_parses_back_from_its_print(text):
    with suppress(MalformedMove):
        written = str(parse(text))
        text = None
    assert text is not None or str(parse(written)) == written
