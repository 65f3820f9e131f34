"""A game reports what happens as events. They are public, so none may hold a hidden face."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from .cards import Face, Seat


@dataclass(frozen=True, slots=True)
class Who:
    """This stands for a seat in a sentence. A screen replaces it by the player's name."""

    seat: Seat


who = cache(Who)
"""This is a cached `Who`, since a search builds many sentences that nobody reads."""

Part = str | int | Who | tuple[Face, ...]


class Tone(Enum):
    """A tone says how much of a player's attention an event deserves."""

    ASIDE = auto()
    PLAIN = auto()
    FIGHT = auto()
    """A fight starts, to which a replay viewer can jump."""
    HEADING = auto()
    RECAP = auto()
    """A screen waits until the player has read it."""


@dataclass(frozen=True, slots=True)
class GameEvent:
    """An event is a sentence in which each `{}` stands for one of `parts`."""

    template: str
    parts: tuple[Part, ...] = ()
    tone: Tone = Tone.PLAIN

    def pieces(self) -> Iterator[Part]:
        """Yield the sentence's words and parts in order, so that a screen can style each part."""
        first, *rest = self.template.split("{}")
        yield first
        for part, words in zip(self.parts, rest, strict=True):
            yield part
            yield words

    def words(self, names: Sequence[str]) -> str:
        """Return the sentence as plain text, given each seat's name."""

        def spell(piece: Part) -> str:
            if isinstance(piece, Who):
                return names[piece.seat]
            return " ".join(piece) if isinstance(piece, tuple) else str(piece)

        return "".join(map(spell, self.pieces()))


@dataclass(frozen=True, slots=True)
class FalseClaim:
    """This event says that opened cards have disproved what a seat claimed about them.

    The game appends it to `State.events`, and must itself make the seat forfeit.
    """

    seat: Seat
    reason: str


def count(number: int, noun: str) -> str:
    """Write a number with its noun, as in `1 Soldier` or `2 Soldiers`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def phrase(template: str, *parts: Part) -> GameEvent:
    return GameEvent(template, parts)


def joined(separator: str, events: Sequence[GameEvent]) -> GameEvent:
    parts = tuple(part for event in events for part in event.parts)
    return GameEvent(separator.join(event.template for event in events), parts)


def sentence(*pieces: GameEvent | str) -> GameEvent:
    """Join pieces into one event. A string is a template, so it must never hold a player's text."""
    return joined("", [GameEvent(piece) if isinstance(piece, str) else piece for piece in pieces])
