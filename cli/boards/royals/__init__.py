"""The board of Sending the Royals to War."""

from dragonraid.engine.games.royals.view import RoyalsView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from . import cards
from .painter import Painter


class RoyalsBoard(Board):
    chip = staticmethod(cards.chip)

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        assert isinstance(scene.view, RoyalsView)
        return Painter(self, scene, scene.view).draw(canvas, selection, spare)


BOARD = RoyalsBoard()
