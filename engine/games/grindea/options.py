"""This module holds the options of a table, which can fix each seat's deck in advance."""

from typing import Final

from ...card_sets import CHOOSE
from ...errors import SetupError
from ...material import spelling
from ...options import Option, unknown
from .card_set import CardSet
from .set_file import MAX_TABLE_DECKS, read_set

OPTIONS: Final = tuple(
    Option(
        f"deck{seat}",
        CHOOSE,
        f"The deck of the {which} player: their choice, a ready deck, or a deck's number.",
        (CHOOSE, *read_set("").decks),
        range(1, MAX_TABLE_DECKS + 1),
    )
    for seat, which in enumerate(("first", "second"), 1)
)


def find_deck(cards: CardSet, word: str) -> str:
    """Find a deck by its name or by its number from 1, or raise `SetupError`."""
    for name in cards.decks:
        if spelling(word) == spelling(name):
            return name
    for number, name in enumerate(cards.decks, 1):
        if word == str(number):
            return name
    raise SetupError(unknown("deck at this table called", word, cards.decks))
