"""The board of Dragon Wars."""

from dragonraid.engine.games.dragon_wars.view import WarsView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from .painter import Painter


class WarsBoard(Board):
    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        assert isinstance(scene.view, WarsView)
        return Painter(self, scene, scene.view).draw(canvas, selection, spare)


BOARD = WarsBoard()
