"""The board of Sending the Royals to War."""

from ..painter import PaintedBoard
from .cards import chip
from .painter import RoyalsPainter

BOARD = PaintedBoard(RoyalsPainter, chip)
