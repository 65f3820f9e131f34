"""Section 11: the moves, and how they are written."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from ...cards import Face, Seat
from ...moves import Move, Resign, Word


@dataclass(frozen=True, slots=True)
class CardName:
    """One of a player's cards. Twins are counted from 1: the second king of diamonds is `Kd.2`."""

    face: Face
    nth: int = 1

    def __str__(self) -> str:
        return self.face if self.nth == 1 else f"{self.face}.{self.nth}"


def names(faces: Iterable[Face]) -> list[CardName]:
    """A different name for each card of a row."""
    seen: Counter[Face] = Counter()
    named = []
    for face in faces:
        seen[face] += 1
        named.append(CardName(face, seen[face]))
    return named


def _with(paying: tuple[Face, ...]) -> str:
    return f" with {' '.join(paying)}" if paying else ""


@dataclass(frozen=True, slots=True)
class Take(Move):
    face: Face

    def __str__(self) -> str:
        return f"take {self.face}"


@dataclass(frozen=True, slots=True)
class Lay(Move):
    face: Face

    def __str__(self) -> str:
        return f"lay {self.face}"


@dataclass(frozen=True, slots=True)
class PlayCard(Move):
    face: Face
    paying: tuple[Face, ...] = ()
    """Empty for the cheapest payment, which is the only one that `choices` lists."""

    def __str__(self) -> str:
        return f"play {self.face}{_with(self.paying)}"


@dataclass(frozen=True, slots=True)
class Attack(Move):
    unit: CardName
    foe: Seat | None = None
    """None if there is only one opponent."""

    def __str__(self) -> str:
        return f"attack {self.unit}" + ("" if self.foe is None else f" at {self.foe + 1}")


@dataclass(frozen=True, slots=True)
class Block(Move):
    attacker: CardName
    blocker: CardName

    def __str__(self) -> str:
        return f"block {self.attacker} with {self.blocker}"


@dataclass(frozen=True, slots=True)
class Send(Move):
    attacker: CardName
    target: CardName

    def __str__(self) -> str:
        return f"send {self.attacker} at {self.target}"


@dataclass(frozen=True, slots=True)
class Support(Move):
    unit: CardName
    cards: tuple[Face, ...]
    paying: tuple[Face, ...] = ()
    """As in `PlayCard`."""

    def __str__(self) -> str:
        return f"support {self.unit} {' '.join(self.cards)}{_with(self.paying)}"


@dataclass(frozen=True, slots=True)
class Joker(Move):
    """Plays the joker, and names a card on the table. `Swap` then names the other."""

    card: CardName

    def __str__(self) -> str:
        return f"joker {self.card}"


@dataclass(frozen=True, slots=True)
class Swap(Move):
    card: CardName

    def __str__(self) -> str:
        return f"swap {self.card}"


PASS: Final = Word("pass")
END: Final = Word("end")
RESIGN: Final = Resign()
