"""Siege's board."""

from importlib.resources import files

from dragonraid.engine import Face, GameEvent, Move, View
from dragonraid.engine.games.siege.guide import explanations, words
from dragonraid.engine.games.siege.moves import DRAW, March, NameCard
from dragonraid.engine.games.siege.table import GameStage
from dragonraid.engine.games.siege.view import SiegeView

from ...screen.canvas import Canvas
from ...text import Piece
from ..board import Board, Scene, Selection
from . import cards
from .painter import Painter


class SiegeBoard(Board):
    auto_pass_levels = ("at the start of your turn, by drawing with no treaty",)

    def rules(self) -> str:
        return files("dragonraid.engine.games.siege.guide").joinpath("rules.md").read_text("utf-8")

    def chip(self, face: Face) -> Piece:
        return cards.chip(face)

    def headline(self, view: View) -> str:
        return _siege(view).headline

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        return list(explanations.describe(_siege(scene.view), whole=whole))

    def question(self, view: View) -> GameEvent:
        return words.question(_siege(view))

    def label(self, view: View, move: Move) -> GameEvent:
        return words.label(_siege(view), move)

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        return words.forecast(_siege(view), move)

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return explanations.explain_card(_siege(view), face)

    def explain_phase(self, view: View) -> list[GameEvent]:
        return explanations.explain_phase(_siege(view))

    def reminders(self, view: View) -> list[GameEvent]:
        return explanations.reminders(_siege(view))

    def pickable(self, view: View) -> list[Face]:
        return cards.pickable(_siege(view))

    def picks_cards(self, view: View) -> bool:
        return _siege(view).phase in (GameStage.MARCHING, GameStage.DRAFTING)

    def cards_of(self, move: Move) -> list[Face]:
        match move:
            case March(faces):
                return sorted(faces)
            case NameCard(face):
                return [face]
        return []

    def safe_start(self, view: View) -> bool:
        """A second tap of Enter must not place the card just drawn, or answer a treaty unread."""
        return _siege(view).phase is GameStage.OPENING

    def auto_pass(self, view: View, level: int) -> Move | None:
        return DRAW if DRAW in view.choices else None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Painter(self, scene, _siege(scene.view), selection).draw(canvas, spare)

    def verdict(self, scene: Scene) -> list[GameEvent]:
        return explanations.verdict(_siege(scene.view))


def _siege(view: View) -> SiegeView:
    assert isinstance(view, SiegeView)
    return view


BOARD = SiegeBoard("siege")
