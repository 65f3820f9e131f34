"""A table's cards and decks, once they have been checked."""

from collections.abc import Iterable
from functools import cached_property

from ...card_sets import CheckedSet
from ...cards import Face
from ...errors import IllegalMove
from ...options import unknown
from .cards import Design
from .moves import CardName


class CardSet(CheckedSet[Design]):
    def find(self, name: CardName) -> Design:
        """Raises `IllegalMove`."""
        if name.key not in self.by_spelling:
            raise IllegalMove(unknown("card", name.text.title(), self.designs))
        return self.by_spelling[name.key]

    def in_order(self, faces: Iterable[Face]) -> list[Design]:
        """Dragons and then Spells, each as the set lists them."""
        return [self.designs[face] for face in sorted(faces, key=self._order.__getitem__)]

    @cached_property
    def _order(self) -> dict[Face, int]:
        return {face: index for index, face in enumerate(self.designs)}
