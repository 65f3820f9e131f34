"""These are the 52 standard cards. A face is a rank and then a suit's letter, such as `10h`."""

from typing import Final

_NAMES: Final = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")

RANKS: Final = {str(pips): pips for pips in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 14}
"""This gives each rank's value. Aces are high."""
RANK_NAMES: Final = dict(zip(RANKS, (*_NAMES, "Jack", "Queen", "King", "Ace"), strict=True))
SUITS: Final = {"d": "diamonds", "h": "hearts", "c": "clubs", "s": "spades"}
SYMBOLS: Final = {"d": "♦", "h": "♥", "c": "♣", "s": "♠"}
SYMBOLS_TO_LETTERS: Final = str.maketrans({symbol: suit for suit, symbol in SYMBOLS.items()})
"""This table for `str.translate` lets a player type a suit as its symbol."""

VALUES: Final = {rank + suit: value for rank, value in RANKS.items() for suit in SUITS}
"""This gives the value of every face, from the twos up."""
