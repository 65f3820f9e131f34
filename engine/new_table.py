"""A new table must pass checks from which a stored game is exempt."""

from .contract import Game
from .errors import MalformedMove, SetupError
from .material import Material
from .moves import Move
from .registry import find_game


def check_new_table(game: Game, material: str) -> None:
    """Raise `SetupError` unless a player can safely agree to this game with this material.

    The rules must be the newest, since an earlier version may have a gap that favours a cheat.
    Every name must survive being written in a move, since a move that the others cannot read
    is a foul. `Game.configure` asks for neither, because stored games must still open.
    """
    newest = find_game(game.name).version
    if game.version != newest:
        raise SetupError(
            f"Version {game.version} of the rules of {game.title} is only for games that have "
            f"begun already; a new table needs version {newest}."
        )
    for move in game.moves_naming(Material.parse(material)):
        if not _is_read_back(game, move):
            raise SetupError(
                f"The move {str(move)!r} could not be read by the other players; "
                "rename that card or deck, using ordinary letters."
            )


def _is_read_back(game: Game, move: Move) -> bool:
    try:
        return game.parse(str(move)) == move
    except MalformedMove:
        return False
