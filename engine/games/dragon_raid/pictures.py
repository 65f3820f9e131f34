"""How Dragon Raid's cards look. Each class has a symbol as well as a colour."""

from functools import cache
from typing import Final

from ...cards import Face
from ...layout import Colour, Picture
from ...standard_deck import SYMBOLS
from .cards import CLASS, DRAGON, Class
from .majors import MAJORS

COLOURS: Final = {
    Class.THIEF: Colour.AMBER,
    Class.HEALER: Colour.RED,
    Class.WIZARD: Colour.BLUE,
    Class.FIGHTER: Colour.GREEN,
    Class.DRAGON: Colour.VIOLET,
}
_UNITS: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@cache
def picture(face: Face | None) -> Picture:
    if face is None:
        return Picture()
    if face in MAJORS:
        tens, units = divmod(list(MAJORS).index(face), 10)
        return Picture("X" * tens + _UNITS[units] or "0", "", MAJORS[face].label, Colour.TEAL)
    title, symbol = (face, "★") if face == DRAGON else (face[:-1], SYMBOLS[face[-1]])
    return Picture(title, symbol, CLASS[face].title(), COLOURS[CLASS[face]])
