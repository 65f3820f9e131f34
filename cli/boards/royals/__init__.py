"""The board of Sending the Royals to War."""

from importlib.resources import files

from dragonraid.engine import Face, GameEvent, Move, View
from dragonraid.engine.games.royals import moves as m
from dragonraid.engine.games.royals.cards import JOKER
from dragonraid.engine.games.royals.guide import explanations, words
from dragonraid.engine.games.royals.table import Question
from dragonraid.engine.games.royals.view import RoyalsView

from ...screen.canvas import Canvas
from ...text import Piece
from ..board import Board, Scene, Selection
from . import cards
from .painter import Painter


class RoyalsBoard(Board):
    auto_pass_levels = (
        "at the end of any turn but the last",
        "then, and in attacks in which no unit of yours fights another",
    )

    def rules(self) -> str:
        return files("dragonraid.engine.games.royals.guide").joinpath("rules.md").read_text("utf-8")

    def chip(self, face: Face) -> Piece:
        return cards.chip(face)

    def headline(self, view: View) -> str:
        return _royals(view).headline

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        return list(explanations.describe(_royals(scene.view), scene.whose, whole=whole))

    def question(self, view: View) -> GameEvent:
        return words.question(_royals(view))

    def label(self, view: View, move: Move) -> GameEvent:
        return words.label(_royals(view), move)

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        return words.forecast(_royals(view), move)

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return explanations.explain_card(face)

    def explain_phase(self, view: View) -> list[GameEvent]:
        return explanations.explain_phase(_royals(view))

    def reminders(self, view: View) -> list[GameEvent]:
        return explanations.house_rules(_royals(view))

    def pickable(self, view: View) -> list[Face]:
        return [] if view.seat is None else list(_royals(view).sides[view.seat].held)

    def picks_cards(self, view: View) -> bool:
        """Supports are listed instead, since which cards turn the tide is not plain to see."""
        return _royals(view).question is Question.TURN

    def cards_of(self, move: Move) -> list[Face]:
        match move:
            case m.Lay(face) | m.PlayCard(face):
                return [face]
            case m.Support(_, supports):
                return list(supports)
            case m.Joker():
                return [JOKER]
        return []

    def safe_start(self, view: View) -> bool:
        """A player who is tapping Enter through passes must not end their turn or block by it."""
        return _royals(view).question not in (Question.TURN, Question.BLOCK, Question.SWAP)

    def auto_pass(self, view: View, level: int) -> Move | None:
        """It never looks at the hand: a quick pass would then show that there is no joker."""
        view = _royals(view)
        if view.seat is None or view.last_turn:
            return None
        if view.question is Question.SUPPORT and level > 1:
            indexes = range(len(view.sides[view.seat].units))
            return None if any(view.duel(view.seat, index) for index in indexes) else m.PASS
        return m.PASS if view.question is Question.TURN_END else None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Painter(self, scene, _royals(scene.view)).draw(canvas, selection, spare)


def _royals(view: View) -> RoyalsView:
    assert isinstance(view, RoyalsView)
    return view


BOARD = RoyalsBoard("royals")
