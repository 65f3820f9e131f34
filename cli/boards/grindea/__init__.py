"""The board of Grindea."""

from dragonraid.engine.games.grindea.view import GrindeaView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from .painter import Painter


class GrindeaBoard(Board):
    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        assert isinstance(scene.view, GrindeaView)
        return Painter(scene, scene.view, selection).draw(canvas, spare)


BOARD = GrindeaBoard()
