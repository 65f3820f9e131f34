"""This module holds rule 1, which gives the two colours and the value of each card."""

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
"""These are each seat's 26 cards."""
OWNER: Final = {face: seat for seat in SEATS for face in PACKS[seat]}
VALUE: Final = {face: VALUES[face] for face in OWNER}


def enemy_of(seat: Seat) -> Seat:
    return 1 - seat


def total(faces: Iterable[Face]) -> int:
    return sum(map(VALUE.__getitem__, faces))


def highest_first(faces: Iterable[Face]) -> tuple[Face, ...]:
    """Sort cards into the order in which they are always written."""
    return tuple(sorted(faces, key=lambda face: (-VALUE[face], face)))
