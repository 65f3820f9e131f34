"""What each game brings to the screens. The frame around it is the same for all."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from .board import Board, Lesson, LessonStep, Scene, Selection

__all__ = ["Board", "Lesson", "LessonStep", "Scene", "Selection", "board_for"]


@cache
def board_for(game: str) -> Board:
    module = f"{__name__}.{game.replace('-', '_')}"
    if find_spec(module) is None:
        return Board(game)
    board: Board = import_module(module).BOARD
    return board
