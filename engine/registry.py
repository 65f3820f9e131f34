"""The games that can be played: ours, and those that other packages register."""

from contextlib import suppress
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
    """Another package's game that does not load is left out; `find_game` says why."""
    found = []
    for name in _names():
        with suppress(SetupError):
            found.append(find_game(name))
    return found


def find_game(name: str) -> Game:
    """Raises `SetupError` if there is no such game."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in _GAMES:
        if key in _OURS:
            _GAMES[key] = import_module(f"{our_games.__name__}.{_OURS[key]}").GAME
        elif key in _registered().names:
            _GAMES[key] = _load(key)
        else:
            raise SetupError(unknown("game", key, _names()))
    return _GAMES[key]


def _load(name: str) -> Game:
    point = _registered()[name]
    try:
        game = point.load()
    except Exception as error:  # Importing another package can raise anything.
        raise SetupError(f"the game '{name}' cannot be loaded: {error}") from error
    if not isinstance(game, Game) or game.name != name:
        raise SetupError(
            f"the game '{name}' cannot be loaded: {point.value} is no Game of that name"
        )
    return game


def _names() -> list[str]:
    return list(dict.fromkeys([MAIN_GAME, *_OURS, *sorted(_registered().names)]))


def _registered() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="dragonraid.games")
