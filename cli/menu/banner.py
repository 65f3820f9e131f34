"""The picture above the menu. It names its own cards, so that no game has to be loaded."""

from typing import Final

from ..terminal.canvas import Canvas
from ..terminal.playing_cards import draw_pips

_CARDS: Final = (
    ("A♦", "♦", "amber"),
    ("K♥", "♥", "red"),
    ("Dr", "★", "violet"),
    ("Q♣", "♣", "blue"),
    ("J♠", "♠", "green"),
)


def draw_banner(canvas: Canvas) -> int:
    """Draw the banner, and return its height."""
    for index, (text, symbol, colour) in enumerate(_CARDS):
        inside = canvas.part(2 + 7 * index, 0, 7, 5).box(colour)
        draw_pips(inside, text, symbol, f"{colour} bold")
    canvas.put(40, 1, "D R A G O N   R A I D", "accent")
    canvas.put(40, 2, "No server, and no dealer to trust.")
    canvas.put(40, 3, "A game by classicdrogn", "dim")
    return 7
