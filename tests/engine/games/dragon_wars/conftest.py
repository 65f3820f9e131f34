"""Positions are drawn as text. A seat is `DP | hand | Dragons | Spells | deck | discards`."""

import json

import pytest

from dragonraid.engine.position import run_position

ZONES = ("hand", "dragons", "spells", "deck", "discards")


def dragon(text):
    """Read `Ash Runner`, or `Ash Runner@10` with 10 DL left. A `-` in front turns it over."""
    name, _, dl = text.removeprefix("-").partition("@")
    face = "down" if text.startswith("-") else "up"
    return f'{{ name = "{name}", face = "{face}"{f", dl = {dl}" if dl else ""} }}'


def position_file(seats, moves, *, turns=2, cards="", options=None):
    lines = ['game = "dragon-wars"', f"cards = {json.dumps(cards)}"]
    lines.append(f"moves = {json.dumps([move for move in moves.split(';') if move.strip()])}")
    lines += ["[options]", *(f"{key} = {value}" for key, value in (options or {}).items())]
    for seat in seats:
        dp, *zones = seat.split("|")
        lines += ["[[seats]]", f"dp = {int(dp)}", f"turns = {turns}"]
        for key, zone in zip(ZONES, zones, strict=False):
            names = [name.strip() for name in zone.split(",") if name.strip()]
            lines.append(f"{key} = [{', '.join(map(dragon if key == 'dragons' else repr, names))}]")
    return "\n".join(lines) + "\n"


@pytest.fixture
def reach():
    """Return the position that the moves lead to."""

    def run(seats, moves, **position):
        outcome = run_position(position_file(seats, moves, **position)).outcome
        assert "illegal" not in outcome, outcome
        return outcome

    return run


@pytest.fixture
def refusal():
    """Return the reason why the last move is refused."""

    def run(seats, moves, **position):
        outcome = run_position(position_file(seats, moves, **position)).outcome
        assert outcome.get("illegal") == len(moves.split(";")), outcome
        return outcome["reason"]

    return run
