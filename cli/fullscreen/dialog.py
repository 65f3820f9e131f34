"""A question over another page."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from ..terminal.canvas import Action, Canvas
from ..terminal.text import Line, wrap
from .page import Page

_NOTE_WIDTH: Final = 52  # With its box, it fits the narrowest screen.


class Dialog(Page):
    """A question that Enter does not answer, so that tapping Enter to pass never resigns a game."""

    def __init__(
        self, under: Page, title: str, answers: Sequence[tuple[str, str, Action]], note: str = ""
    ) -> None:
        """Each answer has its key, its meaning and its action. Esc is always the way out."""
        self._under, self._title, self._answers = under, title, answers
        self._note = note

    def draw(self, canvas: Canvas) -> None:
        self._under.draw(canvas)
        canvas.on_click(lambda: None)
        options = [*((key, meaning) for key, meaning, _ in self._answers), ("Esc", "No, go back")]
        lines: list[Line] = [[("key", f"{key:>3} "), ("", meaning)] for key, meaning in options]
        note = [*wrap([("", self._note)], _NOTE_WIDTH), []] if self._note else []
        inside = canvas.dialog(self._title, [[], *lines, [], *note])
        for y, (key, _) in enumerate(options, 1):
            inside.part(0, y, inside.width, 1).on_click(partial(self.press, key))
        canvas.part(0, canvas.height - 1, canvas.width, 1).fill()

    def press(self, key: str) -> None:
        actions = {each: action for each, _, action in self._answers}
        if key == "c-c":
            key = "q"
        self.closed = key.lower() in (*actions, "escape", "esc", "n")
        if key.lower() in actions:
            actions[key.lower()]()
