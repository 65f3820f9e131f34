"""The inside of a playing card, which the menu and several boards paint alike."""

from .canvas import Canvas


def draw_pips(inside: Canvas, text: str, symbol: str, style: str) -> None:
    """Write the card's name in two corners, and its suit in the middle."""
    inside.put(0, 0, text, style)
    inside.centre(inside.height // 2, [(style, symbol)])
    inside.right(inside.height - 1, [(style, text)])


def draw_back(inside: Canvas) -> None:
    """Fill a card with the pattern of its back."""
    inside.lines(0, [[("dim", "░" * inside.width)]] * inside.height)
