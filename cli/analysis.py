"""The commands `position` and `simulate`."""

import json
from statistics import median
from typing import Final

from dragonraid.engine import SetupError, Simulation, run_position

from .files import read_text
from .output import Failure, emit, say
from .parallel import on_all_cores

MAX_POSITION: Final = 1_000_000  # Characters: hundreds of times a long round's moves.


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


def simulate(simulation: Simulation, games: int, jobs: int, *, as_json: bool) -> None:
    played = list(on_all_cores(simulation.play, range(games), jobs))
    wins, decisions = simulation.wins(played), sum(each.decisions for each in played)
    rounds = median(each.rounds for each in played)
    if as_json:
        emit("summary", games=games, decisions=decisions, wins=wins, median_rounds=rounds)
        return
    say(f"{games} games, {decisions} decisions with a choice, a median of {rounds:g} rounds.")
    for number, (level, won) in enumerate(zip(simulation.levels, wins, strict=True), 1):
        say(f"{number:>2}. {level.strip():<8} {won:>6} wins  {won / games:6.1%}")
