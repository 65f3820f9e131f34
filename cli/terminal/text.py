"""Text for a terminal: other people's words made harmless, and measured in cells."""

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
"""A style's name, and text in that style."""
Line = list[Piece]

_ASCII: Final = str.maketrans(
    "├─│┌┐└┘═║╔╗╚╝░▸▲▼·×…●○♦♥♣♠←→↑↓›‹★▪▁▂▃▄▅▆▇█", "+-|++++=######>^v-x~*odhcs<>^v><*#__..--##"
)
# Terminals disagree on the width of emoji joined, varied or toned by these, so each stands alone.
_UNSTEADY: Final = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]")
_PLAIN: Final = re.compile(f"[ -~{''.join(map(chr, _ASCII))}]*")
_FLAG_LETTERS: Final = {0x1F1E6 + n: chr(ord("A") + n) for n in range(26)}


def clean(text: str) -> str:
    """One line that cannot move the cursor, change colours or reverse its neighbours."""
    if _PLAIN.fullmatch(text):
        return text
    steady = _UNSTEADY.sub("", unicodedata.normalize("NFC", text)).translate(_FLAG_LETTERS)
    return "".join(map(_harmless, steady))


def _harmless(char: str) -> str:
    category = unicodedata.category(char)
    if char.isspace():
        return " "
    if category == "Cf":
        return ""
    return "?" if category in ("Cc", "Cs", "Co") else char


def ascii_only() -> bool:
    """Whether the terminal is known to lack Unicode, or the player asks to do without."""
    encodings = [sys.stdout.encoding] + ([locale.getencoding()] if os.name == "posix" else [])
    return bool(os.environ.get("DRAGONRAID_ASCII")) or any(
        "utf" not in encoding.lower() for encoding in encodings
    )


def to_ascii(char: str) -> str:
    """A stand-in of the same width."""
    plain = unicodedata.normalize("NFD", char.translate(_ASCII))[:1]
    return plain if plain.isascii() else "?" * cells(char)


@lru_cache(maxsize=4096)
def cells(char: str) -> int:
    return max(0, int(wcwidth(char)))


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(cells, text))


def line_width(line: Iterable[Piece]) -> int:
    return sum(width(text) for _, text in line)


def shorten(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return _prefix(text, room - 1) + "…" if room > 0 else ""


def wrap(line: Iterable[Piece], room: int, indent: int = 0) -> list[Line]:
    """Break at spaces, and inside a word only if it is longer than a line."""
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


def ordinal(number: int) -> str:
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))
