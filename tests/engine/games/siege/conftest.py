"""These fixtures draw a position as text: ten rows from Black's home to Red's, parted by bars."""

import json

import pytest

from dragonraid.engine.position import run_position
from support.siege import position


def _run(rows, moves, **keys):
    document = {"game": "siege", "moves": moves.split(";"), **position(rows, **keys)}
    lines = (f"{key} = {json.dumps(value)}" for key, value in document.items())
    return run_position("\n".join(lines)).outcome


@pytest.fixture
def play():
    """Plays moves that must be legal. The outcome's rows are drawn as text again."""

    def play(rows, moves, **keys):
        outcome = _run(rows, moves, **keys)
        assert "illegal" not in outcome, outcome
        return outcome | {"rows": "|".join(map(" ".join, outcome["rows"]))}

    return play


@pytest.fixture
def refusal():
    """Why the last move is refused."""

    def refusal(rows, moves, **keys):
        outcome = _run(rows, moves, **keys)
        assert outcome.get("illegal") == len(moves.split(";")), outcome
        return outcome["reason"]

    return refusal
