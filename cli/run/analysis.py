"""The commands `position` and `simulate`."""

import json
from collections.abc import Sequence
from math import sqrt
from statistics import median
from typing import Final

from dragonraid.engine.errors import SetupError
from dragonraid.engine.events import count
from dragonraid.engine.position import run_position
from dragonraid.engine.simulation import Simulation

from ..system.background import on_all_cores
from ..system.files import read_text
from ..system.output import Failure, emit, say

MAX_POSITION: Final = 1_000_000  # Characters: hundreds of times a long round's moves.
_Z: Final = 1.959964  # A normal variable lies within this many deviations 95% of the time.


def position(path: str, *, as_json: bool) -> None:
    try:
        result = run_position(read_text(path, MAX_POSITION))
    except SetupError as error:
        raise Failure(f"{path}: {error}") from None
    outcome = result.outcome
    if as_json:
        emit("position", **outcome)
    elif "illegal" not in outcome:
        for key, value in outcome.items():
            say(f"{key} = {json.dumps(value)}")
    if "illegal" in outcome:
        raise Failure(f"Move {outcome['illegal']} is refused: {outcome['reason']}", 1)
    if result.surprises:
        wanted = ", ".join(f"{key} = {value}" for key, value in result.surprises.items())
        raise Failure(f"The outcome differs from [expect], which has {wanted}.", 1)


def simulate(simulation: Simulation, games: int, jobs: int | None, *, as_json: bool) -> None:
    played = list(on_all_cores(simulation.play, range(games), jobs))
    wins, decisions = simulation.wins(played), sum(each.decisions for each in played)
    rounds = median(each.rounds for each in played)
    draws = sum(len(each.winners) == len(wins) for each in played)
    if as_json:
        intervals = [interval(won, games) for won in wins]
        emit(
            "summary",
            games=games,
            decisions=decisions,
            wins=wins,
            intervals=intervals,
            draws=draws,
            median_rounds=rounds,
        )
        return
    say(f"{games} games, {decisions} decisions with a choice, a median of {rounds:g} rounds.")
    _list_wins(simulation.levels, wins, games)
    if draws:
        say(f"Won outright, with {count(draws, 'draw')} counted for nobody:")
        _list_wins(simulation.levels, [won - draws for won in wins], games)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of a win, to four places."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return round(max(0.0, middle - reach), 4), round(middle + reach, 4)


def _list_wins(levels: Sequence[str], wins: Sequence[int], games: int) -> None:
    names = [level.strip() for level in levels]
    width = max(8, *map(len, names))
    for number, (name, won) in enumerate(zip(names, wins, strict=True), 1):
        low, high = interval(won, games)
        share = f"{won / games:6.1%}  (95% interval {low:.1%} to {high:.1%})"
        say(f"{number:>2}. {name:<{width}} {won:>6} wins  {share}")
