"""The board of Dragon Wars."""

from ..painter import PaintedBoard
from .painter import WarsPainter

BOARD = PaintedBoard(WarsPainter)
