"""The registry finds a game by name, among ours and those that other packages register."""

from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, Final

from . import games as our_games
from .contract import Game
from .errors import SetupError
from .guide import Guide, PlainGuide
from .options import unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

MAIN_GAME: Final = "dragon-raid"
OUR_FOLDERS: Final = {
    each.name.replace("_", "-"): each.name for each in iter_modules(our_games.__path__)
}
"""This maps the name of each game that comes with this project to its folder."""
_GAMES: dict[str, Game] = {}
"""A game is imported when it is first asked for, so that a command starts quickly."""


def games() -> list[Game]:
    """List every game. One from another package that does not load is left out."""
    found = []
    for name in _names():
        with suppress(SetupError):
            found.append(find_game(name))
    return found


def find_game(name: str) -> Game:
    """Return the game of this name. Raises `SetupError` if there is none or it does not load."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in _GAMES:
        if key in OUR_FOLDERS:
            _GAMES[key] = import_module(f"{our_games.__name__}.{OUR_FOLDERS[key]}").GAME
        elif (game := load_registered("game", key, Game)) is not None:
            _GAMES[key] = game
        else:
            raise SetupError(unknown("game", key, _names()))
    return _GAMES[key]


@cache
def guide_for(name: str) -> Guide[Any]:
    """Return a game's guide, or a plain one if it brings none. Raises `SetupError`."""
    game = find_game(name)
    if folder := OUR_FOLDERS.get(game.name):
        guide: Guide[Any] = import_module(f"{our_games.__name__}.{folder}.guide").GUIDE
        return guide
    return load_registered("guide", game.name, Guide) or PlainGuide(game)


def load_registered(kind: str, name: str, base: type) -> Any:
    """Load the "game", "guide" or "board" that another package registers under a game's name.

    Returns None if there is none. Raises `SetupError` unless it loads and is a `base`.
    """
    points = _registered(kind)
    if name not in points.names:
        return None
    failure = f"the {kind} '{name}' cannot be loaded"
    try:
        loaded = points[name].load()
    except Exception as error:  # Importing another package can raise anything.
        raise SetupError(f"{failure}: {error}") from error
    if not isinstance(loaded, base) or (isinstance(loaded, Game) and loaded.name != name):
        named = " of that name" if base is Game else ""
        raise SetupError(f"{failure}: {points[name].value} is no {base.__name__}{named}")
    return loaded


def _names() -> list[str]:
    return list(dict.fromkeys([MAIN_GAME, *OUR_FOLDERS, *sorted(_registered("game").names)]))


def _registered(kind: str) -> "EntryPoints":
    # This import is late for a quick start: it is slow, and our own games do not need it.
    from importlib.metadata import entry_points

    return entry_points(group=f"dragonraid.{kind}s")
