"""The menu's forms as numbered lists, for `--plain`."""

import click

from ..fullscreen.form import Form
from ..fullscreen.pager import Pager
from ..system.output import say, say_all
from ..system.streams import read_line


def ask_in_lines(main: Form) -> None:
    """Show the top form as a numbered list, until the main one closes or the input ends."""
    while not main.closed:
        page = main.top
        if not isinstance(page, Form):
            assert isinstance(page, Pager)
            for line, _ in page.paragraphs:
                say("".join(text for _, text in line))
            page.closed = True
            continue
        page.tick(0)
        say_all(["", page.title, *([page.problem] if page.problem else [])])
        page.problem = ""
        for number, item in enumerate(page.items, 1):
            say(
                f"{number:>2}. {item.label}{f' = {item.value}' if item.value else ''}. {item.about}"
            )
        answer = _read("Type a number, or nothing to go back: ")
        if answer is None:
            return
        if answer.isdecimal() and len(answer) < 4 and 1 <= int(answer) <= len(page.items):
            item = page.items[int(answer) - 1]
            if item.values or item.typed:
                item.value = _read(f"{item.label}: ") or item.value
            if item.action:
                item.action()
        else:
            page.closed = not answer
            page.problem = "That is not one of the numbers."


def _read(prompt: str) -> str | None:
    click.echo(prompt, nl=False)
    line = read_line()
    return line.strip() if line else None
