"""What a game tells the table. Events are public: none may hold a hidden face."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from .cards import Face, Seat


@dataclass(frozen=True, slots=True)
class Who:
    """A seat, which a screen replaces by its player's name."""

    seat: Seat


who = cache(Who)
"""`Who`, for a game that names seats in sentences far more often than anyone listens."""

Part = str | int | Who | tuple[Face, ...]


class Tone(Enum):
    """How much of a player's attention an event deserves."""

    ASIDE = auto()
    PLAIN = auto()
    FIGHT = auto()
    """A fight starts, to which a replay viewer can jump."""
    HEADING = auto()
    VERDICT = auto()
    """A screen waits until the player has read it."""


@dataclass(frozen=True, slots=True)
class GameEvent:
    """A sentence in which each `{}` stands for one of `parts`."""

    template: str
    parts: tuple[Part, ...] = ()
    tone: Tone = Tone.PLAIN

    def pieces(self) -> Iterator[Part]:
        """The sentence in order, with the parts left for a screen to dress."""
        first, *rest = self.template.split("{}")
        yield first
        for part, words in zip(self.parts, rest, strict=True):
            yield part
            yield words

    def words(self, names: Sequence[str]) -> str:
        """The sentence as plain text, given each seat's name."""

        def spell(piece: Part) -> str:
            if isinstance(piece, Who):
                return names[piece.seat]
            return " ".join(piece) if isinstance(piece, tuple) else str(piece)

        return "".join(map(spell, self.pieces()))


@dataclass(frozen=True, slots=True)
class FalseClaim:
    """Opened cards have shown a seat's claim to be false, and the game has made it forfeit."""

    seat: Seat
    reason: str


def count(number: int, noun: str) -> str:
    """`1 Soldier`, `2 Soldiers`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def phrase(template: str, *parts: Part) -> GameEvent:
    return GameEvent(template, parts)


def joined(separator: str, events: Sequence[GameEvent]) -> GameEvent:
    parts = tuple(part for event in events for part in event.parts)
    return GameEvent(separator.join(event.template for event in events), parts)


def sentence(*pieces: GameEvent | str) -> GameEvent:
    """Join pieces into one event. A string is a template, so it must never hold a player's text."""
    return joined("", [GameEvent(piece) if isinstance(piece, str) else piece for piece in pieces])
