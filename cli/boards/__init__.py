"""What each game brings to the screens. The frame around it is the same for all."""

from .board import Board, Lesson, LessonStep, Scene, Selection
from .dragon_raid import RaidBoard

__all__ = ["Board", "Lesson", "LessonStep", "Scene", "Selection", "board_for"]

_BOARDS: dict[str, Board] = {"dragon-raid": RaidBoard()}


def board_for(game: str) -> Board:
    return _BOARDS[game]
