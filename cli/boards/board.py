"""The contract between a game's board and the frame."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from dragonraid.engine import Face, GameEvent, Move, View, Who, find_game
from dragonraid.engine.events import joined, phrase

from ..screen.canvas import Canvas
from ..text import Line, Piece, clean


@dataclass(frozen=True, slots=True)
class Scene:
    """A view, with who sits where."""

    view: View
    names: tuple[str, ...]
    """By seat, and already harmless."""
    own: frozenset[int] = frozenset()
    absent: frozenset[int] = frozenset()

    @property
    def whose(self) -> str:
        """Of the hand in view. A replay can show one that somebody else has disclosed."""
        seat = self.view.seat
        return "Your" if seat is None or seat in self.own else f"{self.names[seat]}'s"


@dataclass(frozen=True, slots=True)
class Selection:
    """Which of `Board.pickable` the player has picked."""

    picked: frozenset[int]
    cursor: int | None
    numbered: bool
    toggle: Callable[[int], None]


@dataclass(frozen=True, slots=True)
class LessonStep:
    """The coach's words, then the pupil's move or another seat's; with neither, a pause."""

    say: str = ""
    move: str = ""


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    position: Mapping[str, Any]
    steps: tuple[LessonStep, ...]


class Board:
    """Words are `GameEvent`s, so that each screen can dress names and cards in its own way.

    As it stands it serves any game, from its `Layout`. A game's own board overrides what it can
    do better.
    """

    auto_pass_levels: ClassVar[tuple[str, ...]] = ()
    """When each level beyond "off" passes."""
    shortcut_name: ClassVar[str] = "take a shortcut"

    def __init__(self, game: str) -> None:
        self.game = find_game(game)

    def dress(self, event: GameEvent, names: Iterable[str], style: str = "") -> Line:
        seats, line = tuple(names), []
        for piece in event.pieces():
            if isinstance(piece, Who):
                line.append((f"{style} name", seats[piece.seat]))
            elif isinstance(piece, tuple):
                line += [part for face in piece for part in (("", " "), self.chip(face))][1:]
            else:
                line.append((style, clean(str(piece))))
        return line

    def rules(self) -> str:
        """In Markdown."""
        return inspect.getdoc(self.game) or self.game.title

    def lessons(self) -> list[Lesson]:
        return []

    def chip(self, face: Face) -> Piece:
        """A card within a line of text."""
        return "bold", clean(face)

    def headline(self, view: View) -> str:
        """The few figures for the title bar."""
        return view.layout().headline

    def describe(self, scene: Scene, *, whole: bool) -> list[GameEvent]:
        """The table in sentences: all of it, or what bears on the present decision."""
        layout = scene.view.layout()
        lines = [phrase("{}", layout.headline)]
        for seat, score in enumerate(layout.scores):
            lines.append(phrase("{}: {} {}.", Who(seat), self.game.score_name, score))
        for zone in layout.zones:
            cards = ", ".join(card.title + card.symbol or "hidden" for card in zone.cards)
            owner = GameEvent("") if zone.seat is None else phrase("{}'s ", Who(zone.seat))
            lines.append(joined("", [owner, phrase("{}: {}.", zone.name, cards or "empty")]))
        return lines

    def question(self, view: View) -> GameEvent:
        """What the deciding seat is asked."""
        return GameEvent("Your move")

    def label(self, view: View, move: Move) -> GameEvent:
        return phrase("{}", str(move))

    def forecast(self, view: View, move: Move) -> list[GameEvent]:
        """What a legal move would do."""
        return []

    def explain_card(self, view: View, face: Face) -> GameEvent:
        return phrase("{}", (face,))

    def explain_phase(self, view: View) -> list[GameEvent]:
        return []

    def reminders(self, view: View) -> list[GameEvent]:
        """What is worth reading while others move, such as the effects in force."""
        return []

    def pickable(self, view: View) -> list[Face]:
        """The viewer's own cards, in the order that `draw` shows them."""
        return []

    def picks_cards(self, view: View) -> bool:
        """Whether this decision is best made by picking cards first."""
        return False

    def cards_of(self, move: Move) -> list[Face]:
        """Those of the player's own cards that a move uses."""
        return []

    def safe_start(self, view: View) -> bool:
        """Whether the first choice may be highlighted before the player has done anything."""
        return False

    def shortcut(self, view: View) -> Move | None:
        """The move that one key plays, if there is one now."""
        return None

    def auto_pass(self, view: View, level: int) -> Move | None:
        """The move to play unasked. That must tell others nothing that the move does not."""
        return None

    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        """Draw the table, and return a part `spare` columns wide that was left for the log."""
        table, log = canvas.split_left(canvas.width - spare)
        y = 0
        for event in self.describe(scene, whole=True):
            y = table.paragraph(y, self.dress(event, scene.names), indent=2)
        return log

    def verdict(self, scene: Scene) -> list[GameEvent]:
        """What a player reads when an event's tone is `VERDICT`."""
        return []
