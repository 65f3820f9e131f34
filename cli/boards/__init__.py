"""Each game's table as it is painted in a terminal. The frame around it is the same for all."""

from functools import cache
from importlib import import_module

from dragonraid.engine.registry import OUR_FOLDERS, guide_for, load_registered

from ..model.scene import Scene
from .board import Board, PlainBoard, Selection

__all__ = ["Board", "Scene", "Selection", "board_for"]


@cache
def board_for(game: str) -> Board:
    """Return a game's board, or a plain one if it brings none. Raises `SetupError`."""
    if folder := OUR_FOLDERS.get(game):
        board: Board = import_module(f"{__name__}.{folder}").BOARD
        return board
    return load_registered("board", game, Board) or PlainBoard(guide_for(game))
