"""Moving between the menu's pages, and out of the menu."""

from collections.abc import Callable
from contextlib import ExitStack

from ..fullscreen.form import Form, Item
from ..fullscreen.pager import Pager


class Navigator:
    """One showing of the menu. Each page opens on top of the last, starting from `main`."""

    def __init__(self, main: Callable[["Navigator"], Form], *, plain: bool) -> None:
        self.plain = plain
        self.chosen: Callable[[], None] | None = None
        """This is called once the menu has given up the terminal."""
        self.resources = ExitStack()
        self.main = main(self)

    def leave_for(self, chosen: Callable[[], None]) -> None:
        self.chosen, self.main.closed = chosen, True

    def open(self, title: str, items: Callable[[], list[Item]]) -> None:
        self.main.top.cover = Form(title, items)

    def read(self, title: str, lines: list[str]) -> None:
        self.main.top.cover = Pager(title, [([("", line)], 4) for line in lines])

    def checked(self, action: Callable[[], None]) -> Callable[[], None]:
        """Wrap `action`, so that its failure is shown on the form and the menu stays open."""

        def run() -> None:
            try:
                action()
            except Exception as error:
                form = self.main.top
                assert isinstance(form, Form)
                form.problem = problem_text(error)

        return run


def problem_text(error: Exception) -> str:
    from ..system.failures import explain  # This import is late to keep the first screen quick.

    return explain(error).message
