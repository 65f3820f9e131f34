"""The examples of the original, but for its slips.

Its first fight compares the sums backwards, its sixth turn draws an eight and pictures a five, and
its treaty has the ace of diamonds twice: a jack stands in for the one in the rear.
"""

import pytest

START = "8c|Kc|2s|10s|5c|3d|5h|6d|9d|Qh"
DEADLOCK = "5c|4c|2s|3s|5s|Kc Ac As|Ad Ah Kd|Qd|Jd|Qh"


def test_a_seven_placed_in_front_kills_a_lone_five(play):
    outcome = play(START, "1 place 4; 2 place 5", decks="3c | 7h")
    assert outcome["rows"] == "8c|Kc|2s|10s 3c|7h|3d|5h|6d|9d|Qh"
    assert outcome["killed"] == ["5c"]


SIX_TURNS = [
    ("1 place 5", "5c 3c|3d", []),
    ("2 place 5", "5c 9h|3d", ["3c"]),
    ("1 place 5", "5c 5s|3d", ["3c", "9h"]),
    ("2 place 6", "5c 5s|3d 2d", ["3c", "9h"]),
    ("1 tuck; 1 move 5c forward", "5s|5c 3d 2d", ["3c", "9h"]),
    ("2 place 6", "5s|3d 2d 8h", ["3c", "9h", "5c"]),
]


@pytest.mark.parametrize("turns", range(1, 7))
def test_the_six_turns(play, turns):
    moves = ";".join(moves for moves, _, _ in SIX_TURNS[:turns])
    outcome = play(START, moves, decks="3c 5s 3s Js | 9h 2d 8h")
    _, fronts, killed = SIX_TURNS[turns - 1]
    assert outcome["rows"] == f"8c|Kc|2s|10s|{fronts}|5h|6d|9d|Qh"
    assert outcome["killed"] == killed


def test_an_eight_would_not_have_broken_the_defended_front(play):
    outcome = play(START, "1 place 5; 2 place 5", decks="3c | 8h")
    assert outcome["rows"] == "8c|Kc|2s|10s|5c 3c 8h|3d|5h|6d|9d|Qh"


def test_ace_ace_king_neither_beats_nor_passes_its_like(play, refusal):
    clash = "1 tuck; 1 move Kc Ac As forward; 2 tuck; 2 pass"
    assert play(DEADLOCK, clash)["killed"] == []
    assert "rule 4" in refusal(DEADLOCK, f"{clash}; 1 tuck; 1 move As forward")


def test_black_declines_to_surrender_and_an_ace_of_each_side_is_killed(play):
    demand = "2 treaty; 2 offer surrender: my cards are higher; 1 decline; 2 tuck; 2 pass"
    bargain = "1 treaty; 1 name As; 1 name Ah; 1 offer kills; 2 accept"
    outcome = play(DEADLOCK, f"{demand}; {bargain}", turn=2)
    assert outcome["rows"] == "5c|4c|2s|3s|5s|Kc Ac|Ad Kd|Qd|Jd|Qh"
    assert (outcome["turn"], outcome["places"]) == (1, [])


def test_the_deadlock_may_end_in_a_draw(play):
    assert play(DEADLOCK, "2 treaty; 2 offer draw; 1 accept", turn=2)["places"] == [1, 1]
