"""A table's cards and decks, once they have been checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...cards import Face
from ...errors import IllegalMove
from ...material import Catalogue
from ...options import unknown
from .cards import Design
from .moves import CardName


@dataclass(frozen=True, eq=False)
class CardSet:
    material: str
    """All that it was read from, as the first entry holds it."""
    designs: Mapping[Face, Design]
    decks: Mapping[str, Mapping[Face, int]]

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue({face: design.text for face, design in self.designs.items()}, self.decks)

    def pile(self, deck: str) -> tuple[Face, ...]:
        return tuple(face for face, copies in self.decks[deck].items() for _ in range(copies))

    def find(self, name: CardName) -> Design:
        """Raises `IllegalMove`."""
        if name not in self._by_name:
            raise IllegalMove(unknown("card", name.text.title(), self.designs))
        return self._by_name[name]

    def in_order(self, faces: Iterable[Face]) -> list[Design]:
        """Dragons and then Spells, each as the set lists them."""
        return [self.designs[face] for face in sorted(faces, key=self._ranks.__getitem__)]

    @cached_property
    def _by_name(self) -> dict[CardName, Design]:
        return {design.name: design for design in self.designs.values()}

    @cached_property
    def _ranks(self) -> dict[Face, int]:
        return {face: rank for rank, face in enumerate(self.designs)}
