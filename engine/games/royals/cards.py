"""Rules 3 and 4: a standard pack, and what each card is for."""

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
"""Without its jokers."""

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
"""Diamonds and clubs. Hearts and spades defend."""

_DISCOUNT: Final = 3
_ORDER: Final = {face: index for index, face in enumerate((*PACK, JOKER))}


def cost(face: Face) -> int:
    """Of playing a unit, or a 2 to 8 as a support."""
    return VALUE[face] - _DISCOUNT * (face in UNITS)


def worth(faces: Iterable[Face]) -> int:
    return sum(map(VALUE.__getitem__, faces))


def in_order(faces: Iterable[Face]) -> tuple[Face, ...]:
    """From the twos up, with jokers last."""
    return tuple(sorted(faces, key=_ORDER.__getitem__))


def full_name(face: Face) -> str:
    return "Joker" if face == JOKER else f"{RANK_NAMES[face[:-1]]} of {SUITS[face[-1]]}"
