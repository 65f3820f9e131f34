"""These fixtures draw a position as text: ten rows from Black's home to Red's, parted by bars."""

import json

import pytest

from dragonraid.engine.position import run_position, run_to_decision
from dragonraid.engine.registry import find_game


def _position(rows, decks="2c | 2h", **keys):
    piles = {"rows": rows, "decks": decks}
    return {key: [each.split() for each in text.split("|")] for key, text in piles.items()} | keys


def _run(rows, moves, **keys):
    document = {"game": "siege", "moves": moves.split(";"), **_position(rows, **keys)}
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


@pytest.fixture
def state_after():
    """The state itself, with its events, after moves that are written out in full."""

    def state_after(rows, *moves, **keys):
        game = find_game("siege")
        puzzle = game.puzzle(_position(rows, **keys))
        puzzle.state.events = []
        run_to_decision(puzzle)
        for move in moves:
            puzzle.state.play(game.parse(move))
            run_to_decision(puzzle)
        return puzzle.state

    return state_after
