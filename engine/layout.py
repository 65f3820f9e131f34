"""A view in terms that every game shares, for exports and graphs that know no game's rules."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .cards import Seat


class Colour(StrEnum):
    PLAIN = auto()
    AMBER = auto()
    RED = auto()
    BLUE = auto()
    GREEN = auto()
    VIOLET = auto()
    TEAL = auto()


@dataclass(frozen=True, slots=True)
class Picture:
    """A card as the viewer sees it. Its back has no title."""

    title: str = ""
    symbol: str = ""
    caption: str = ""
    """A few words or figures, such as its class or its damage."""
    colour: Colour = Colour.PLAIN


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    cards: tuple[Picture, ...]
    seat: Seat | None = None
    """None for the middle of the table."""
    row: bool = False
    """It is one row of a board, so it gets a line of its own."""


@dataclass(frozen=True, slots=True)
class Layout:
    headline: str
    scores: tuple[int, ...]
    """By seat: the figure that `Game.score_name` names."""
    zones: tuple[Zone, ...]
