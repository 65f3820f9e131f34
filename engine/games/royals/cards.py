"""This module holds rules 3 and 4: what each card of a standard deck is for, and its cost."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from ...cards import Face
from ...standard_deck import RANK_NAMES, SUITS, VALUES


class Kind(StrEnum):
    RESOURCE = "resource"
    TOWER = "tower"
    ROYAL = "royal"
    ASSASSIN = "assassin"
    JOKER = "joker"


JOKER: Final = "Jk"
PACK: Final = tuple(VALUES)
"""These are the 52 faces, without the jokers."""

VALUE: Final = {JOKER: 0} | VALUES
_KINDS: Final = {
    Kind.JOKER: range(1),
    Kind.RESOURCE: range(2, 9),
    Kind.TOWER: range(9, 11),
    Kind.ROYAL: range(11, 14),
    Kind.ASSASSIN: range(14, 15),
}
KIND: Final = {
    face: kind for face in VALUE for kind, values in _KINDS.items() if VALUE[face] in values
}
RESOURCES: Final = frozenset(face for face in PACK if KIND[face] is Kind.RESOURCE)
UNITS: Final = frozenset(PACK) - RESOURCES
RED: Final = frozenset(face for face in PACK if face[-1] in "dh")
ATTACKING: Final = frozenset(face for face in PACK if face[-1] in "dc")
"""Diamonds and clubs add to attack, while hearts and spades add to defence."""

_DISCOUNT: Final = 3
_ORDER: Final = {face: index for index, face in enumerate((*PACK, JOKER))}


def cost(face: Face) -> int:
    """Return the cost of playing a unit, or of playing a 2 to 8 as a support.

    >>> cost("Kd"), cost("7h")
    (10, 7)
    """
    return VALUE[face] - _DISCOUNT * (face in UNITS)


def worth(faces: Iterable[Face]) -> int:
    return sum(map(VALUE.__getitem__, faces))


def in_order(faces: Iterable[Face]) -> tuple[Face, ...]:
    """Sort cards from the twos up, with jokers last."""
    return tuple(sorted(faces, key=_ORDER.__getitem__))


def full_name(face: Face) -> str:
    return "Joker" if face == JOKER else f"{RANK_NAMES[face[:-1]]} of {SUITS[face[-1]]}"
