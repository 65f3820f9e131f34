"""The board of Siege."""

from ..painter import PaintedBoard
from .cards import chip
from .painter import SiegePainter

BOARD = PaintedBoard(SiegePainter, chip)
