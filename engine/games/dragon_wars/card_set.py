"""This module looks up the cards of a set that `set_file` has read and checked."""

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
        """Return the card with this name, or raise `IllegalMove` if the set has none."""
        if name.key not in self.by_spelling:
            raise IllegalMove(unknown("card", name.text.title(), self.designs))
        return self.by_spelling[name.key]

    def in_order(self, faces: Iterable[Face]) -> list[Design]:
        """Sort cards as the set lists them, which puts Dragons before Spells."""
        return [self.designs[face] for face in sorted(faces, key=self._order.__getitem__)]

    @cached_property
    def _order(self) -> dict[Face, int]:
        return {face: index for index, face in enumerate(self.designs)}
