"""The board of Dragon Raid."""

from ..painter import PaintedBoard
from .cards import chip
from .painter import RaidPainter

BOARD = PaintedBoard(RaidPainter, chip)
