"""Rule 1: the two colours, and what a card is worth."""

from collections.abc import Iterable
from typing import Final

from ...cards import Face, Seat
from ...standard_deck import RANKS, VALUES

BLACK: Final = 0
RED: Final = 1
SEATS: Final = (BLACK, RED)
COLOUR_NAMES: Final = ("Black", "Red")

PACKS: Final = tuple(
    tuple(rank + suit for rank in RANKS for suit in suits) for suits in ("cs", "dh")
)
"""Each seat's 26 cards."""
OWNER: Final = {face: seat for seat in SEATS for face in PACKS[seat]}
VALUE: Final = {face: VALUES[face] for face in OWNER}


def enemy_of(seat: Seat) -> Seat:
    return 1 - seat


def total(faces: Iterable[Face]) -> int:
    return sum(map(VALUE.__getitem__, faces))


def highest_first(faces: Iterable[Face]) -> tuple[Face, ...]:
    """The one order in which a set of cards is written."""
    return tuple(sorted(faces, key=lambda face: (-VALUE[face], face)))
