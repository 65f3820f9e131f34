"""The board of Dragon Raid."""

from dragonraid.engine.games.dragon_raid.view import RaidView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from . import cards
from .painter import Painter


class RaidBoard(Board):
    chip = staticmethod(cards.chip)

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        assert isinstance(scene.view, RaidView)
        return Painter(self, scene, scene.view).draw(canvas, selection, spare)


BOARD = RaidBoard()
