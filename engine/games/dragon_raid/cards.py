"""Section 1: classes, faces and decks."""

from enum import StrEnum
from typing import Final

from ...cards import Face


class Class(StrEnum):
    THIEF = "thief"
    HEALER = "healer"
    WIZARD = "wizard"
    FIGHTER = "fighter"
    DRAGON = "dragon"


DRAGON: Final = "Dr"
SUITS: Final = {"d": Class.THIEF, "h": Class.HEALER, "c": Class.WIZARD, "s": Class.FIGHTER}
RANKS: Final = {str(pips): pips for pips in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 14}

VALUE: Final[dict[Face, int]] = {
    rank + suit: value for suit in SUITS for rank, value in RANKS.items()
} | {DRAGON: 20}
"""What the rules call a card's face. Majors have none."""

CLASS: Final[dict[Face, Class]] = {
    rank + suit: kind for suit, kind in SUITS.items() for rank in RANKS
} | {DRAGON: Class.DRAGON}

_SUITED: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
POKER_DECK: Final = _SUITED + (DRAGON,) * 2
TAROT_MINORS: Final = _SUITED + (DRAGON,) * 4
POSTER_DECKS: Final = {
    kind: tuple(rank + suit for rank in RANKS) * 4 + (DRAGON,) * 2 for suit, kind in SUITS.items()
}
