"""This module says how the cards of Royals look, in terms that every screen can draw."""

from functools import cache

from ...cards import Face
from ...layout import Colour, Picture
from ...standard_deck import SYMBOLS
from .cards import JOKER, KIND, RED, Kind
from .units import Unit


@cache
def picture(face: Face | None, caption: str = "") -> Picture:
    if face is None:
        return Picture()
    if face == JOKER:
        return Picture(face, "★", "Joker", Colour.VIOLET)
    colour = Colour.RED if face in RED else Colour.BLUE
    return Picture(face[:-1], SYMBOLS[face[-1]], caption or KIND[face].title(), colour)


def strength(unit: Unit) -> str:
    """Write a unit's attack and defence, as in `14/13`."""
    return "kills" if unit.kind is Kind.ASSASSIN else f"{unit.attack}/{unit.defence}"


def unit_picture(unit: Unit) -> Picture:
    return picture(unit.face, strength(unit) + ", tapped" * unit.tapped)
