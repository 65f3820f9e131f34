"""The contract between a game's board and the frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from dragonraid.engine import Event, Face, Move, View, Who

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


class Board(ABC):
    """Words are `Event`s, so that each screen can dress names and cards in its own way."""

    auto_pass_levels: ClassVar[tuple[str, ...]]
    """When each level beyond "off" passes."""
    shortcut_name: ClassVar[str]

    def dress(self, event: Event, names: Iterable[str], style: str = "") -> Line:
        seats, line = tuple(names), []
        for piece in event.pieces():
            if isinstance(piece, Who):
                line.append((f"{style} name", seats[piece.seat]))
            elif isinstance(piece, tuple):
                line += [part for face in piece for part in (("", " "), self.chip(face))][1:]
            else:
                line.append((style, clean(str(piece))))
        return line

    @abstractmethod
    def rules(self) -> str:
        """In Markdown."""

    @abstractmethod
    def lessons(self) -> list[Lesson]: ...

    @abstractmethod
    def chip(self, face: Face) -> Piece:
        """A card within a line of text."""

    @abstractmethod
    def headline(self, view: View) -> str:
        """The few figures for the title bar."""

    @abstractmethod
    def describe(self, scene: Scene, *, whole: bool) -> list[Event]:
        """The table in sentences: all of it, or what bears on the present decision."""

    @abstractmethod
    def question(self, view: View) -> Event:
        """What the deciding seat is asked."""

    @abstractmethod
    def label(self, view: View, move: Move) -> Event: ...

    @abstractmethod
    def forecast(self, view: View, move: Move) -> list[Event]:
        """What a legal move would do."""

    @abstractmethod
    def explain_card(self, view: View, face: Face) -> Event: ...

    @abstractmethod
    def explain_phase(self, view: View) -> list[Event]: ...

    @abstractmethod
    def reminders(self, view: View) -> list[Event]:
        """What is worth reading while others move, such as the effects in force."""

    @abstractmethod
    def pickable(self, view: View) -> list[Face]:
        """The viewer's own cards, in the order that `draw` shows them."""

    @abstractmethod
    def picks_cards(self, view: View) -> bool:
        """Whether this decision is best made by picking cards first."""

    @abstractmethod
    def cards_of(self, move: Move) -> list[Face]:
        """Those of the player's own cards that a move uses."""

    @abstractmethod
    def safe_start(self, view: View) -> bool:
        """Whether the first choice may be highlighted before the player has done anything."""

    @abstractmethod
    def shortcut(self, view: View) -> Move | None:
        """The move that one key plays, if there is one now."""

    @abstractmethod
    def auto_pass(self, view: View, level: int) -> Move | None:
        """The move to play unasked. That must tell others nothing that the move does not."""

    @abstractmethod
    def draw(self, canvas: Canvas, scene: Scene, selection: Selection, spare: int) -> Canvas:
        """Draw the table, and return a part `spare` columns wide that was left for the log."""

    @abstractmethod
    def verdict(self, scene: Scene) -> list[Event]:
        """What a player reads when an event's tone is `VERDICT`."""
