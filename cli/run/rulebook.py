"""Turns a game's rules from Markdown into lines for a terminal."""

import re
from collections.abc import Iterator

from dragonraid.engine.registry import guide_for

from ..terminal.text import Line, wrap

Paragraph = tuple[Line, int]
"""A paragraph's text, and how far to indent every line of it after the first."""


def paragraphs(game: str) -> Iterator[Paragraph]:
    """Read a game's rules. Only headings, lists, tables, code and bold text are understood."""
    for block in guide_for(game).rules().strip().split("\n\n"):
        if block.startswith("#"):
            yield [("accent", block.lstrip("# "))], 0
        elif block.startswith("|"):
            for row in block.splitlines()[2:]:
                first, *rest = (cell.strip() for cell in row.strip("|").split("|"))
                yield [("", "  "), *_inline(f"**{first}**: {'; '.join(rest)}")], 6
        elif block.startswith("```"):
            yield from (([("key", f"  {line}")], 6) for line in block.splitlines()[1:-1])
        else:
            for item in re.split(r"\n(?= *(?:\d+\.|-) )", block):
                marker = re.match(r" *(?:(?:\d+\.|-) )?", item)
                yield _inline(re.sub(r"\n *", " ", item)), marker.end() if marker else 0
        yield [], 0


def plain_rules(game: str) -> Iterator[str]:
    for line, indent in paragraphs(game):
        yield from ("".join(text for _, text in part).rstrip() for part in wrap(line, 78, indent))


def _inline(text: str) -> Line:
    line: Line = []
    for index, stretch in enumerate(text.split("**")):
        for part, words in enumerate(stretch.split("`")):
            line.append(("key" if part % 2 else "bold" if index % 2 else "", words))
    return line
