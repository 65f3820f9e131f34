"""The board of Siege."""

from dragonraid.engine.games.siege.view import SiegeView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from . import cards
from .painter import Painter


class SiegeBoard(Board):
    chip = staticmethod(cards.chip)

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        assert isinstance(scene.view, SiegeView)
        return Painter(self, scene, scene.view, selection).draw(canvas, spare)


BOARD = SiegeBoard()
