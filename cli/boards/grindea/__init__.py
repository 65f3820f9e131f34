"""Grindea's board."""

from importlib.resources import files

from dragonraid.engine import Face, GameEvent, Move, View
from dragonraid.engine.games.grindea.guide import explanations, picking, words
from dragonraid.engine.games.grindea.moves import DONE, END, REDRAW
from dragonraid.engine.games.grindea.table import Question
from dragonraid.engine.games.grindea.view import GrindeaView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from .painter import Painter


class GrindeaBoard(Board):
    def rules(self) -> str:
        return (
            files("dragonraid.engine.games.grindea.guide").joinpath("rules.md").read_text("utf-8")
        )

    def headline(self, view: View) -> str:
        return words.headline(_duel(view))

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        return list(explanations.describe(_duel(scene.view), whole=whole))

    def question(self, view: View) -> GameEvent:
        return words.question(_duel(view))

    def label(self, view: View, move: Move) -> GameEvent:
        return words.label(_duel(view), move)

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        return words.forecast(_duel(view), move)

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return explanations.explain_card(_duel(view), face)

    def explain_phase(self, view: View) -> list[GameEvent]:
        return explanations.explain_phase(_duel(view))

    def reminders(self, view: View) -> list[GameEvent]:
        return explanations.buffs(_duel(view))

    def pickable(self, view: View) -> list[Face]:
        hand, bag = picking.playable(_duel(view))
        return hand + bag

    def picks_cards(self, view: View) -> bool:
        return _duel(view).question is not Question.DECK and DONE not in view.choices

    def cards_of(self, move: Move) -> list[Face]:
        return picking.cards_of(move)

    def safe_start(self, view: View) -> bool:
        """Enter alone never spends an action, nor ends a turn that still has one."""
        idle = view.choices[:1] in ((DONE,), (END,), (REDRAW,))
        return idle or _duel(view).question is Question.DECK

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Painter(scene, _duel(scene.view), selection).draw(canvas, spare)


def _duel(view: View) -> GrindeaView:
    assert isinstance(view, GrindeaView)
    return view


BOARD = GrindeaBoard("grindea")
