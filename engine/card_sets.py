"""Games whose cards are data share this code for reading a card set and its deck lists."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Final, Generic, TypeVar

from .cards import Face
from .errors import SetupError
from .material import Catalogue, Material, read_deck_list, spelling

CHOOSE: Final = "choose"  # This value of a deck option leaves the choice to the player.

D = TypeVar("D")


@dataclass(frozen=True)
class CheckedSet(Generic[D]):
    """These are a table's cards and decks, once its game has read and checked them."""

    material: str
    """This is the text that they were read from, exactly as it goes into the signed log."""
    designs: Mapping[Face, D] = field(compare=False)
    decks: Mapping[str, tuple[Face, ...]] = field(compare=False)

    @cached_property
    def by_spelling(self) -> dict[str, D]:
        return {spelling(face): design for face, design in self.designs.items()}

    def catalogue(self, rules_text: Callable[[D], str]) -> Catalogue:
        texts = {face: rules_text(design) for face, design in self.designs.items()}
        return Catalogue(texts, {name: Counter(faces) for name, faces in self.decks.items()})


def with_own_set(text: str, package: str) -> Material:
    """Parse what players brought, and fill in the `set.toml` of `package` if it has no cards."""
    brought = Material.parse(text)
    cards = brought.cards or files(package).joinpath("set.toml").read_text("utf-8")
    # It is parsed again because the game's own set counts towards the limit on size.
    return Material.parse(str(Material(cards, brought.decks)))


def read_deck(name: str, deck_list: object, cards: Iterable[Face]) -> tuple[Face, ...]:
    r"""Return every card of a deck list, in the order of `cards`, or raise `SetupError`.

    >>> read_deck("mine", "nettle\n2x Flint", ["Flint", "Nettle"])
    ('Flint', 'Flint', 'Nettle')
    """
    if not isinstance(deck_list, str):
        raise SetupError(f"The deck {name} must be a deck list in quotes.")
    return tuple(Counter(read_deck_list(name, deck_list, cards)).elements())
