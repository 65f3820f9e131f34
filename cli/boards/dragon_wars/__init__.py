"""The board of Dragon Wars."""

from importlib.resources import files

from dragonraid.engine import Face, GameEvent, Move, View
from dragonraid.engine.games.dragon_wars import moves as m
from dragonraid.engine.games.dragon_wars.guide import explanations, words
from dragonraid.engine.games.dragon_wars.table import Question
from dragonraid.engine.games.dragon_wars.view import WarsView

from ...screen.canvas import Canvas
from ..board import Board, Scene, Selection
from .painter import Painter


class WarsBoard(Board):
    auto_pass_levels = ("in your own attacks, casting no Spell after the block",)
    shortcut_name = "refill"

    def rules(self) -> str:
        return (
            files("dragonraid.engine.games.dragon_wars.guide")
            .joinpath("rules.md")
            .read_text("utf-8")
        )

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        return list(explanations.describe(_wars(scene.view), scene.own, whole=whole))

    def question(self, view: View) -> GameEvent:
        return words.question(_wars(view))

    def label(self, view: View, move: Move) -> GameEvent:
        return words.label(_wars(view), move)

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        return words.forecast(_wars(view), move)

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return words.card(_wars(view).design(face))

    def explain_phase(self, view: View) -> list[GameEvent]:
        return explanations.explain_phase(_wars(view))

    def reminders(self, view: View) -> list[GameEvent]:
        return explanations.in_force(_wars(view))

    def pickable(self, view: View) -> list[Face]:
        hand = () if view.seat is None else _wars(view).seats[view.seat].hand
        return [design.face for design in hand]

    def picks_cards(self, view: View) -> bool:
        return True

    def cards_of(self, move: Move) -> list[Face]:
        return [move.card.text] if isinstance(move, m.PlayCard | m.Discard) else []

    def safe_start(self, view: View) -> bool:
        """A player who is tapping Enter through passes must not attack or discard by it."""
        return _wars(view).question not in (Question.TURN, Question.DISCARD)

    def shortcut(self, view: View) -> Move | None:
        asked = view.choices and _wars(view).question is Question.DRAW
        return m.Refill(m.MAX_REFILL) if asked else None

    def auto_pass(self, view: View, level: int) -> Move | None:
        return m.PASS if _wars(view).question is Question.PRESS else None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Painter(self, scene, _wars(scene.view)).draw(canvas, selection, spare)


def _wars(view: View) -> WarsView:
    assert isinstance(view, WarsView)
    return view


BOARD = WarsBoard("dragon-wars")
