"""The scrolling log."""

from collections import deque
from itertools import islice
from typing import Final

from dragonraid.engine.events import Tone

from ..terminal.canvas import Canvas
from ..terminal.text import Line, wrap

TONES: Final = {
    Tone.ASIDE: "dim",
    Tone.PLAIN: "",
    Tone.FIGHT: "",
    Tone.HEADING: "accent",
    Tone.RECAP: "accent",
}
SCROLLS: Final = {"pageup": 5, "pagedown": -5, "wheel-up": 2, "wheel-down": -2}
_KEPT: Final = 2000


class LogPane:
    def __init__(self) -> None:
        self._entries: deque[Line] = deque(maxlen=_KEPT)
        self._back = 0
        """The log is scrolled up by this many rows."""

    def add(self, line: Line) -> None:
        self._entries.append(line)

    def scroll(self, rows: int) -> None:
        self._back = max(0, self._back + rows)

    def follow(self) -> None:
        self._back = 0

    def draw(self, canvas: Canvas) -> None:
        room = canvas.height - 1
        upward = (
            row for line in reversed(self._entries) for row in reversed(wrap(line, canvas.width, 2))
        )
        rows = list(islice(upward, max(0, room) + self._back))
        self._back = max(0, min(self._back, len(rows) - room))
        note = f"  {self._back} lines up" if self._back else "  PgUp"
        body = canvas.heading([("", "Log"), ("dim", note)])
        body.lines(0, reversed(rows[self._back :]))
