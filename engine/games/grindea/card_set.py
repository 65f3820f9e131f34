"""This module looks up the cards of a set that `set_file` has read and checked."""

from collections.abc import Iterable

from ...card_sets import CheckedSet
from ...cards import Face
from .cards import Character, Design, Effects, Loot


class CardSet(CheckedSet[Design]):
    def character(self, face: Face) -> Character:
        design = self.designs[face]
        assert isinstance(design, Character)
        return design

    def effects(self, face: Face) -> Effects:
        """Return the effects of a loot or a skill."""
        design = self.designs[face]
        assert not isinstance(design, Character)
        return design.effects

    def value(self, face: Face) -> int:
        """Return what a card pays towards a summoning, which is 0 unless it is loot."""
        design = self.designs[face]
        return design.value if isinstance(design, Loot) else 0

    def only(self, kind: type[Design], faces: Iterable[Face | None]) -> list[Face]:
        """Return one of each known face of that kind, in alphabetical order."""
        return sorted({face for face in faces if face and isinstance(self.designs[face], kind)})
