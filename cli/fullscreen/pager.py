"""A page of text to read."""

from ..terminal.canvas import Canvas
from ..terminal.text import Line, wrap
from .page import Page


class Pager(Page):
    def __init__(self, title: str, paragraphs: list[tuple[Line, int]]) -> None:
        """Each paragraph comes with the indent of its later lines."""
        self._title, self.paragraphs = title, paragraphs
        self._lines: list[Line] = []
        self._width = self._rows = self._first = 0

    def draw(self, canvas: Canvas) -> None:
        width, self._rows = min(canvas.width - 2, 100), canvas.height - 2
        if width != self._width:
            self._width = width
            self._lines = [
                part for line, indent in self.paragraphs for part in wrap(line, width, indent)
            ]
        self._first = max(0, min(self._first, len(self._lines) - self._rows))
        more = len(self._lines) > self._rows
        hints = [("↑↓", "scroll", "down"), ("PgUp PgDn", "page", "pagedown")] * more
        read = min(len(self._lines), self._first + self._rows)
        status = f"{read * 100 // len(self._lines)}%" if more else ""
        body = self.frame(canvas, self._title, [*hints, ("Esc", "back", "escape")], status)
        body.part(1, 0, width, self._rows).lines(0, self._lines[self._first : read])

    def press(self, key: str) -> None:
        self._first = scrolled(self._first, key, self._rows - 1, len(self._lines))
        self.closed = key in ("escape", "q", "?", "enter", "c-c")


def list_of_keys(title: str, meanings: dict[str, str]) -> Pager:
    """Make a help page, with a paragraph for each key or command."""
    return Pager(title, [([("key", key), ("", f"  {text}")], 4) for key, text in meanings.items()])


def scrolled(first: int, key: str, page: int, whole: int) -> int:
    """Return the first line to show after `key`, with `page` lines in view out of `whole`."""
    back = {"up": 1, "wheel-up": 3, "pageup": page, "home": whole}
    on = {"down": 1, "wheel-down": 3, "pagedown": page, " ": page, "end": whole}
    return max(0, first - back.get(key, 0) + on.get(key, 0))
