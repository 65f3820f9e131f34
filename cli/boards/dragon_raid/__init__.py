"""Dragon Raid's board."""

import tomllib
from importlib.resources import files

from dragonraid.engine import Face, GameEvent, Move, View
from dragonraid.engine.games.dragon_raid import moves as m
from dragonraid.engine.games.dragon_raid.guide import explanations, words
from dragonraid.engine.games.dragon_raid.table import Question
from dragonraid.engine.games.dragon_raid.view import RaidView
from dragonraid.engine.moves import offers

from ...screen.canvas import Canvas
from ...text import Piece
from ..board import Board, Lesson, LessonStep, Scene, Selection
from . import cards
from .painter import Painter, own_cards


class RaidBoard(Board):
    auto_pass_levels = ("when your side leads", "when your side leads, and in others' Skirmishes")
    shortcut_name = "raise just enough"

    def rules(self) -> str:
        return (
            files("dragonraid.engine.games.dragon_raid.guide")
            .joinpath("rules.md")
            .read_text("utf-8")
        )

    def lessons(self) -> list[Lesson]:
        document = tomllib.loads(
            files("dragonraid.engine.games.dragon_raid.guide")
            .joinpath("tutorial.toml")
            .read_text("utf-8")
        )
        return [
            Lesson(
                each["title"], each["position"], tuple(LessonStep(**step) for step in each["steps"])
            )
            for each in document["lessons"]
        ]

    def chip(self, face: Face) -> Piece:
        return cards.chip(face)

    def headline(self, view: View) -> str:
        view = _raid(view)
        of = f"/{view.options.rounds}" if view.options.rounds else ""
        return f"Round {view.round}{of} · Battle {view.battle} · Sortie {view.minimum}+"

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        return list(explanations.describe(_raid(scene.view), sorted(scene.own), whole=whole))

    def question(self, view: View) -> GameEvent:
        return words.question(_raid(view))

    def label(self, view: View, move: Move) -> GameEvent:
        return words.label(_raid(view), move)

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        return words.forecast(_raid(view), move)

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return explanations.explain_card(face)

    def explain_phase(self, view: View) -> list[GameEvent]:
        return explanations.explain_phase(_raid(view))

    def reminders(self, view: View) -> list[GameEvent]:
        return explanations.posted(_raid(view))

    def pickable(self, view: View) -> list[Face]:
        hand, ambush = own_cards(_raid(view))
        return hand + ambush

    def picks_cards(self, view: View) -> bool:
        picking = (
            Question.EXCHANGE,
            Question.TURN,
            Question.DEFENCE,
            Question.ASSIST,
            Question.OFFER,
        )
        return _raid(view).question in picking

    def cards_of(self, move: Move) -> list[Face]:
        match move:
            case m.Attack(_, force) | m.Defend(force):
                return [hero.face for hero in force.heroes]
            case m.Heal(heroes):
                return [hero.face for hero in heroes]
            case m.Assist(hero) | m.Ambush(hero):
                return [hero.face]
            case m.Exchange(named):
                return list(map(str, named))
            case m.Lay(card) | m.Lift(card) | m.Post(card) | m.Drop(card):
                return [str(card)]
        return []

    def safe_start(self, view: View) -> bool:
        """A player who is tapping Enter through passes must not end their turn or yield by it."""
        view = _raid(view)
        risky = view.question in (Question.EXCHANGE, Question.TURN, Question.DEFENCE)
        return not (risky and own_cards(view)[0])

    def shortcut(self, view: View) -> Move | None:
        skirmish, seat = _raid(view).skirmish, view.seat
        needed = skirmish.shortfall(seat) if skirmish and seat is not None else None
        return m.Raise(needed) if needed and offers(view.choices, m.Raise(needed)) else None

    def auto_pass(self, view: View, level: int) -> Move | None:
        view = _raid(view)
        if view.question in (Question.MAJORS, Question.AMBUSH_MAJOR):
            # This does follow from hidden cards, but only as the claim that `pass` makes anyway.
            return m.PASS if m.PASS in view.choices else None
        if view.question is not Question.REACTION or view.skirmish is None:
            return None
        own = view.skirmish.side_of(view.seat)
        return m.PASS if (own.leads if own else level > 1) else None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        return Painter(self, scene, _raid(scene.view)).draw(canvas, selection, spare)

    def verdict(self, scene: Scene) -> list[GameEvent]:
        return explanations.verdict(_raid(scene.view))


def _raid(view: View) -> RaidView:
    assert isinstance(view, RaidView)
    return view


BOARD = RaidBoard("dragon-raid")
