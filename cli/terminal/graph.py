"""Small charts of figures over time, or side by side."""

from collections.abc import Sequence
from typing import Final

from .canvas import Canvas

_BARS: Final = " ▁▂▃▄▅▆▇█"


def bars(values: Sequence[float], top: float, rows: int = 1) -> list[str]:
    """Return the rows of a bar chart, from the top down. Any value above 0 is visible.

    >>> bars([0, 1, 50, 100], top=100)
    [' ▁▄█']
    """
    eighths = [max(value > 0, round(8 * rows * value / (top or 1))) for value in values]
    return [
        "".join(_BARS[max(0, min(8, height - 8 * row))] for height in eighths)
        for row in reversed(range(rows))
    ]


def draw_bars(canvas: Canvas, values: Sequence[float], top: float, split: int, style: str) -> None:
    """Fill the canvas with a bar chart, which is dim from the column `split` on."""
    last, columns = len(values) - 1, canvas.width
    evenly_spaced = [values[round(x * last / max(1, columns - 1))] for x in range(columns)]
    for y, row in enumerate(bars(evenly_spaced, top, canvas.height)):
        canvas.line(0, y, [(style, row[:split]), ("dim", row[split:])])
