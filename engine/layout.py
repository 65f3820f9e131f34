"""A layout is a view in terms that every game shares, so that it can be drawn without the rules."""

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
    """A picture is a card as the viewer sees it. `Picture()`, with no title, is a card's back."""

    title: str = ""
    symbol: str = ""
    caption: str = ""
    """This holds a few words or figures, such as the card's class or its damage."""
    colour: Colour = Colour.PLAIN


@dataclass(frozen=True, slots=True)
class Zone:
    """A zone is a named group of cards, such as one seat's hand."""

    name: str
    cards: tuple[Picture, ...]
    seat: Seat | None = None
    """This seat owns the zone. None stands for the middle of the table."""
    row: bool = False
    """If true, the zone is one row of a board, and gets a line of its own."""


@dataclass(frozen=True, slots=True)
class Layout:
    """A layout is what exports, graphs and the plain board draw. It shows no more than its view."""

    headline: str
    scores: tuple[int, ...]
    """For each seat, this is the figure that `Game.score_name` names."""
    zones: tuple[Zone, ...]
