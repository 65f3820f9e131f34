"""What every page of the menu can do."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ..fullscreen.form import Form, Item
from ..fullscreen.pager import Pager

if TYPE_CHECKING:
    from ..run.game import PlayerOptions


class Navigator:
    def __init__(self, main: Callable[["Navigator"], Form], *, plain: bool) -> None:
        self.plain = plain
        self.errand: Callable[[], None] | None = None
        """What was chosen, to be done once the menu has given up the terminal."""
        self.resources = ExitStack()
        self.main = main(self)

    def seat(self) -> "PlayerOptions":
        from ..run.game import PlayerOptions

        return PlayerOptions.make(None, plain=self.plain)

    def leave_for(self, errand: Callable[[], None]) -> None:
        self.errand, self.main.closed = errand, True

    def open(self, title: str, items: Callable[[], list[Item]]) -> None:
        self.main.top.cover = Form(title, items)

    def read(self, title: str, lines: list[str]) -> None:
        self.main.top.cover = Pager(title, [([("", line)], 4) for line in lines])

    def checked(self, action: Callable[[], None]) -> Callable[[], None]:
        """`action`, with any refusal shown on the form."""

        def run() -> None:
            try:
                action()
            except Exception as error:
                from ..system.failures import explain

                form = self.main.top
                assert isinstance(form, Form)
                form.problem = explain(error).message

        return run
