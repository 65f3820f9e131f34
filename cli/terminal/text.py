"""Styled text, measured and wrapped in a terminal's cells. A wide character takes two."""

import locale
import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from wcwidth import wcwidth

Piece = tuple[str, str]
"""A piece is a style's name and some text in that style."""
Line = list[Piece]

_ASCII: Final = str.maketrans(
    "├─│┌┐└┘═║╔╗╚╝░▸▲▼·×…●○♦♥♣♠←→↑↓›‹★▪▁▂▃▄▅▆▇█", "+-|++++=######>^v-x~*odhcs<>^v><*#__..--##"
)


def ascii_only() -> bool:
    """Whether the terminal is known to lack Unicode, or the player asks to do without."""
    encodings = [sys.stdout.encoding] + ([locale.getencoding()] if os.name == "posix" else [])
    return bool(os.environ.get("DRAGONRAID_ASCII")) or any(
        "utf" not in encoding.lower() for encoding in encodings
    )


def to_ascii(char: str) -> str:
    """Return ASCII text of the same width to stand in for a character."""
    plain = unicodedata.normalize("NFD", char.translate(_ASCII))[:1]
    return plain if plain.isascii() else "?" * cells(char)


@lru_cache(maxsize=4096)
def cells(char: str) -> int:
    return max(0, int(wcwidth(char)))


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(cells, text))


def line_width(line: Iterable[Piece]) -> int:
    return sum(width(text) for _, text in line)


def spaced(items: Iterable[Line]) -> Line:
    """Join the items into one line, with a space between each and the next."""
    return [piece for item in items for piece in (("", " "), *item)][1:]


def shorten(text: str, room: int) -> str:
    """Cut text down to `room` cells.

    >>> shorten("山田太郎", 5)
    '山田…'
    """
    if width(text) <= room:
        return text
    return _prefix(text, room - 1) + "…" if room > 0 else ""


def wrap(line: Iterable[Piece], room: int, indent: int = 0) -> list[Line]:
    """Break a line at spaces, and inside a word only if it is longer than a line."""
    words: list[Line] = [[]]
    for style, text in line:
        for part in re.findall(r" |[^ ]+", text):
            words[-1].append((style, part))
            if part == " ":
                words.append([])
    lines: list[Line] = [[]]
    room, used = max(room, indent + 2), 0
    for word in words:
        if used + line_width(p for p in word if p[1] != " ") > room and used > indent:
            lines.append([("", " " * indent)])
            used = indent
        for style, text in word:
            while text != " " and used + width(text) > room:
                head = _prefix(text, room - used)
                lines[-1].append((style, head))
                lines.append([("", " " * indent)])
                text, used = text[len(head) :], indent
            if used < room:
                lines[-1].append((style, text))
                used += width(text)
    return lines


def _prefix(text: str, room: int) -> str:
    for index, char in enumerate(text):
        room -= cells(char)
        if room < 0:
            return text[:index]
    return text
