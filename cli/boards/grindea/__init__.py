"""The board of Grindea."""

from ..painter import PaintedBoard
from .painter import GrindeaPainter

BOARD = PaintedBoard(GrindeaPainter)
