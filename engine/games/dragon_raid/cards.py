"""This module holds section 1 of the rules, which gives the classes, faces and decks."""

from enum import StrEnum
from typing import Final

from ...cards import Face
from ...standard_deck import RANKS


class Class(StrEnum):
    THIEF = "thief"
    HEALER = "healer"
    WIZARD = "wizard"
    FIGHTER = "fighter"
    DRAGON = "dragon"


DRAGON: Final = "Dr"
SUIT_CLASSES: Final = {"d": Class.THIEF, "h": Class.HEALER, "c": Class.WIZARD, "s": Class.FIGHTER}

VALUE: Final[dict[Face, int]] = {
    rank + suit: value for suit in SUIT_CLASSES for rank, value in RANKS.items()
} | {DRAGON: 20}
"""This gives each card's number, which the rules call its face. Majors have none."""

CLASS: Final[dict[Face, Class]] = {
    rank + suit: kind for suit, kind in SUIT_CLASSES.items() for rank in RANKS
} | {DRAGON: Class.DRAGON}

_SUITED: Final = tuple(rank + suit for suit in SUIT_CLASSES for rank in RANKS)
POKER_DECK: Final = _SUITED + (DRAGON,) * 2
TAROT_MINORS: Final = _SUITED + (DRAGON,) * 4
POSTER_DECKS: Final = {
    kind: tuple(rank + suit for rank in RANKS) * 4 + (DRAGON,) * 2
    for suit, kind in SUIT_CLASSES.items()
}
