"""The games that can be played, by name."""

from .contract import Game
from .errors import SetupError
from .games.dragon_raid import DragonRaid
from .options import unknown

_GAMES: dict[str, Game] = {game.name: game for game in (DragonRaid(),)}


def games() -> list[Game]:
    return list(_GAMES.values())


def find_game(name: str) -> Game:
    """Raises `SetupError` if there is no such game."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in _GAMES:
        raise SetupError(unknown("game", key, _GAMES))
    return _GAMES[key]
