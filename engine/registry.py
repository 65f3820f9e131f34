"""The games that can be played: ours, and those that other packages register."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Final

from . import games as our_games
from .contract import Game
from .errors import SetupError
from .options import unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

MAIN_GAME: Final = "dragon-raid"
_OURS: Final = {each.name.replace("_", "-"): each.name for each in iter_modules(our_games.__path__)}
_GAMES: dict[str, Game] = {}
"""Those that have been imported. A command pays only for the game that it uses."""


def games() -> list[Game]:
    return list(map(find_game, _names()))


def find_game(name: str) -> Game:
    """Raises `SetupError` if there is no such game."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in _GAMES:
        if key in _OURS:
            _GAMES[key] = import_module(f"{our_games.__name__}.{_OURS[key]}").GAME
        elif key in _registered().names:
            _GAMES[key] = _registered()[key].load()
        else:
            raise SetupError(unknown("game", key, _names()))
    return _GAMES[key]


def _names() -> list[str]:
    return list(dict.fromkeys([MAIN_GAME, *_OURS, *sorted(_registered().names)]))


def _registered() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="dragonraid.games")
