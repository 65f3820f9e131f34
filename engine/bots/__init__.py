"""Bots by level. Those that suit any game live here; a game brings its own `basic`."""

from random import Random

from ..contract import Bot, Game
from ..errors import SetupError
from ..options import unknown
from .random_bot import RandomBot


def make_bot(level: str, game: Game, random: Random) -> Bot:
    """Raises `SetupError` if the game has no bot of that level."""
    makers = {"random": RandomBot, **game.bots}
    key = level.strip().lower()
    if key not in makers:
        raise SetupError(unknown("bot level", key, makers))
    return makers[key](random)
