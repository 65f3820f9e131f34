"""x"""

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
        """Those of a loot or a skill."""
        design = self.designs[face]
        assert not isinstance(design, Character)
        return design.effects

    def value(self, face: Face) -> int:
        """What a card counts towards a level: nothing, unless it is loot."""
        design = self.designs[face]
        return design.value if isinstance(design, Loot) else 0

    def only(self, kind: type[Design], faces: Iterable[Face | None]) -> list[Face]:
        """The different known faces of that kind, in alphabetical order."""
        return sorted({face for face in faces if face and isinstance(self.designs[face], kind)})
