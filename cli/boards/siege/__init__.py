"""Siege's board."""

from importlib.resources import files

from dragonraid.engine import Event, Face, Move, View
from dragonraid.engine.games.siege.moves import DRAW, March, Name
from dragonraid.engine.games.siege.table import Phase
from dragonraid.engine.games.siege.view import SiegeView

from ...screen.canvas import Canvas
from ...text import Piece
from ..board import Board, Scene, Selection
from . import cards, explanations, words
from .drawing import Drawing


class SiegeBoard(Board):
    auto_pass_levels = ("at the start of your turn, by drawing with no treaty",)

    def rules(self) -> str:
        return files(__name__).joinpath("rules.md").read_text("utf-8")

    def chip(self, face: Face) -> Piece:
        return cards.chip(face)

    def headline(self, view: View) -> str:
        return _siege(view).headline

    def describe(self, scene: Scene, *, whole: bool) -> list[Event]:
        return list(explanations.describe(_siege(scene.view), whole=whole))

    def question(self, view: View) -> Event:
        return words.question(_siege(view))

    def label(self, view: View, move: Move) -> Event:
        return words.label(_siege(view), move)

    def forecast(self, view: View, move: Move) -> list[Event]:
        return words.forecast(_siege(view), move)

    def explain_card(self, view: View, face: Face) -> Event:
        return explanations.explain_card(_siege(view), face)

    def explain_phase(self, view: View) -> list[Event]:
        return explanations.explain_phase(_siege(view))

    def reminders(self, view: View) -> list[Event]:
        return explanations.reminders(_siege(view))

    def pickable(self, view: View) -> list[Face]:
        return cards.pickable(_siege(view))

    def picks_cards(self, view: View) -> bool:
        return _siege(view).phase in (Phase.MARCHING, Phase.DRAFTING)

    def cards_of(self, move: Move) -> list[Face]:
        match move:
            case March(faces):
                return sorted(faces)
            case Name(face):
                return [face]
        return []

    def safe_start(self, view: View) -> bool:
        """A second tap of Enter must not place the card just drawn, or answer a treaty unread."""
        return _siege(view).phase is Phase.OPENING

    def auto_pass(self, view: View, level: int) -> Move | None:
        return DRAW if DRAW in view.choices else None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Drawing(self, scene, _siege(scene.view), selection).draw(canvas, spare)

    def verdict(self, scene: Scene) -> list[Event]:
        return explanations.verdict(_siege(scene.view))


def _siege(view: View) -> SiegeView:
    assert isinstance(view, SiegeView)
    return view


BOARD = SiegeBoard("siege")
