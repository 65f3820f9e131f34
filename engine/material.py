"""Material is the card sets and deck lists that players bring. A table's first entry fixes it."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Final

from .errors import SetupError

MAX_MATERIAL: Final = 60_000  # This many bytes fit in a charter beside all the rest.
MAX_DECK: Final = 120  # One entry must hold the shuffles of four decks of this many cards.
MAX_DECKS: Final = 12

_COUNT_FIRST: Final = re.compile(r"(?P<count>\d{1,9})(?: ?[x×*] |[x×*]|[ ,;:]+)(?P<name>.+)")
_COUNT_LAST: Final = re.compile(r"(?P<name>.+?)(?: [x×*] ?| ?[,;:] ?| )(?P<count>\d{1,9})")


@dataclass(frozen=True, slots=True)
class Material:
    """Material holds a card set and deck lists as their players wrote them, still unchecked.

    `str` turns it into the text that `Setup` and `GameEnv` take.

    >>> Material.parse(str(Material(decks={"mine": "3 Ash Drake"}))).decks
    {'mine': '3 Ash Drake'}
    """

    cards: str = ""
    """This is a card set in TOML, with its ready decks. If empty, the game's own is used."""
    decks: Mapping[str, str] = field(default_factory=dict)
    """These are further deck lists, by name."""

    def __str__(self) -> str:
        if not (self.cards or self.decks):
            return ""
        return json.dumps([self.cards, dict(self.decks)], ensure_ascii=False)

    @classmethod
    def parse(cls, text: str) -> Material:
        """Read what `str` wrote. Raises `SetupError` if the text is malformed or too long."""
        if len(text.encode(errors="replace")) > MAX_MATERIAL:
            raise SetupError(f"The cards and decks may take {MAX_MATERIAL} bytes at most.")
        try:
            parsed = json.loads(text or '["", {}]')
        except (ValueError, RecursionError):
            parsed = None
        match parsed:
            case [str(cards), dict(decks)] if all(isinstance(d, str) for d in decks.values()):
                if len(decks) > MAX_DECKS:
                    raise SetupError(f"At most {MAX_DECKS} decks may be brought to a table.")
                return cls(cards, decks)
        raise SetupError("The cards and decks are not in a form that this version reads.")


@dataclass(frozen=True, slots=True)
class Catalogue:
    """A catalogue lists a game's cards and decks for people to read, once they are checked."""

    cards: Mapping[str, str]
    """This gives each card's rules text by its name."""
    decks: Mapping[str, Mapping[str, int]]
    """For each deck, this says how many of each card it has."""


def spelling(name: str) -> str:
    """Reduce a name to its letters, digits and symbols, so that it matches however it is typed."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LNS")


def read_deck_list(deck: str, text: str, names: Iterable[str]) -> dict[str, int]:
    """Count each card of a typed list, in the order of `names`. Raises `SetupError`.

    A line is `3 Name`, `3x name`, `Name x3` or `Name`. `#` and `//` start comments.
    """
    known = {spelling(name): name for name in names}
    counts: Counter[str] = Counter()
    for number, line in enumerate(text.splitlines(), 1):
        entry = " ".join(re.split("#|//", line)[0].replace('"', " ").split()).strip("-*•,; ")
        if entry:
            name, count = _read_line(entry[:200], known, f"Line {number} of the deck {deck}")
            counts[name] += count
        if counts.total() > MAX_DECK:
            raise SetupError(f"The deck {deck} has more than {MAX_DECK} cards.")
    return {name: counts[name] for name in known.values() if counts[name]}


def _read_line(entry: str, known: Mapping[str, str], where: str) -> tuple[str, int]:
    matches = (pattern.fullmatch(entry.lower()) for pattern in (_COUNT_FIRST, _COUNT_LAST))
    readings = [(entry, 1), *((found["name"], int(found["count"])) for found in matches if found)]
    for name, count in readings:
        if spelling(name) in known:
            return known[spelling(name)], count
    typed = readings[min(1, len(readings) - 1)][0]
    near = get_close_matches(spelling(typed), known, n=1)
    way_out = f"did you mean {known[near[0]]}?" if near else "if it is a note, start it with #."
    raise SetupError(f"{where} has the unknown card {typed[:40]!r}; {way_out}")
