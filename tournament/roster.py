"""Reading a roster, which is a CSV file with a `name` column or a plain list of names."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Final

from dragonraid.engine import Game
from dragonraid.engine.bots import make_bot
from dragonraid.engine.errors import SetupError
from dragonraid.engine.own_bots import names_a_class
from dragonraid.p2p.protocol.entries import MAX_NAME
from dragonraid.replays.store.names import folded

from .errors import EventError
from .minutes import Entered
from .plan import MAX_ENTRANTS

MAX_ROSTER: Final = 1_000_000  # The limit is in characters.
_SEPARATORS: Final = ",;\t|"
_COLUMNS: Final = {
    word: column for column in ("name", "seed", "bot", "key") for word in (column, f"{column}s")
}
_ALIASES: Final = dict.fromkeys(
    ("player", "players", "entrant", "entrants", "player name", "full name"), "name"
)
_NOT_TEXT: Final = r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+"
_NOTHING: Final = ("", "-", "no", "none", "n/a", "false", "human")

Row = tuple[int, list[str]]


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would read as a formula, number or date.

    >>> [as_text(name) for name in ("Ann", "=1+1", "May 4")]
    ['Ann', "'=1+1", "'May 4"]
    """
    safe = cell[:1].isalpha() and not re.fullmatch(_NOT_TEXT, cell, re.I)
    return cell if safe or not cell else f"'{cell}"


def read_roster(text: str, game: Game) -> list[Entered]:
    """Read every entrant, or raise an `EventError` that names the first row at fault."""
    entrants: list[Entered] = []
    seen: dict[tuple[str, object], int] = {}
    for line, cells in _records(text):
        try:
            entrant = _entrant(cells, game)
            marks = {"name": folded(entrant.name), "seed": entrant.seed, "key": entrant.key}
            for mark in marks.items():
                if mark[1] is not None and seen.setdefault(mark, line) != line:
                    raise EventError(f"it has the same {mark[0]} as row {seen[mark]}.")
        except (EventError, SetupError) as error:
            raise EventError(f"Row {line} of the roster is wrong: {error}") from None
        entrants.append(entrant)
        if len(entrants) > MAX_ENTRANTS:
            raise EventError(f"The roster has more than {MAX_ENTRANTS} entrants.")
    if not entrants:
        raise EventError("The roster has no names.")
    return entrants


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's number and cells. The separator used is the one that finds most columns."""
    text = re.sub(r"(?m)^(```.*|sep=.|# .*)$", "", text.replace("\r\n", "\n").replace("\r", "\n"))
    headers = [
        (sum(map(bool, columns)), len(cells), -index, separator)
        for separator in _SEPARATORS
        for index, (_, cells) in enumerate(_rows(text, separator)[:20])
        if "name" in (columns := _columns(cells))
    ]
    if not headers:
        yield from _listed(text)
        return
    _, width, above, separator = max(headers)
    (first, header), *rows = _rows(text, separator, strict=True)[-above:]
    columns = _columns(header)
    if above and width == 1 and (above < -2 or folded(header[0]) in _ALIASES):
        raise EventError(f"Row {first} of the roster may be a header or a name; start with 'name'.")
    if len(known := [each for each in columns if each]) != len(set(known)):
        raise EventError("The roster's header names one column twice.")
    for line, cells in rows:
        if any(cells[len(columns) :]):
            raise EventError(
                f"Row {line} of the roster has more cells than the header; quote its name."
            )
        if _columns(cells) != columns or (width == 1 and folded(cells[0]) != folded(header[0])):
            yield line, dict(zip(columns, cells, strict=False))


def _listed(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    typed = ((line, row.strip(_SEPARATORS + " ")) for line, row in enumerate(text.split("\n"), 1))
    names = [(line, name) for line, name in typed if name.strip()]
    gaps = [later - line > 1 for (line, _), (later, _) in pairwise(names)]
    if names and (
        names[0][1].endswith(":") or (gaps[:3] == [True, False, False] and sum(gaps) == 1)
    ):
        raise EventError(
            f"Row {names[0][0]} of the roster looks like a title; put 'name' below it."
        )
    for line, name in names:
        if re.fullmatch(r'"([^"]|"")*"', name):
            name = name[1:-1].replace('""', '"')
        elif set(name) & set(_SEPARATORS):
            raise EventError(
                f"Row {line} of the roster has columns and no header; or quote its name."
            )
        yield line, {"name": name}


def _rows(text: str, separator: str, *, strict: bool = False) -> list[Row]:
    lines = io.StringIO(re.sub(r'" +(?=[,;\t|]|$)', '"', text, flags=re.MULTILINE))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows: list[Row] = []
    try:
        rows.extend((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    except csv.Error:
        line = rows[-1][0] + 1 if rows else 1
        raise EventError(
            f"Row {line} of the roster has a quotation mark that is not closed."
        ) from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _columns(cells: Sequence[str]) -> list[str]:
    words = [folded(cell).rstrip(":") for cell in cells]
    return [
        _COLUMNS.get(word) or ("" if "name" in words else _ALIASES.get(word, "")) for word in words
    ]


def _entrant(cells: dict[str, str], game: Game) -> Entered:
    name = " ".join(cells.get("name", "").split())
    name = name[1:] if as_text(name[1:]) == name else name
    if not 1 <= len(name) <= MAX_NAME:
        raise EventError(f"a name must have 1 to {MAX_NAME} characters.")
    if folded(name).rstrip(":") in ("total", "totals", "sum"):
        raise EventError("it looks like a total, not an entrant.")
    seed, level, key = (
        "" if (cell := folded(cells.get(column, "")).lstrip("'")) in _NOTHING else cell
        for column in ("seed", "bot", "key")
    )
    number = re.fullmatch(r"#?(\d{1,6})(?:[.,]0*)?", seed)
    if seed and not number:
        raise EventError(f"the seed {seed[:20]!r} is not a whole number.")
    if key and (level or not re.fullmatch("[0-9a-f]{64}", key)):
        raise EventError("a key is a person's 64 digits from 'dragonraid identity show'.")
    if names_a_class(level):
        raise EventError("a roster's bot level must be built in; enter your own with --bot.")
    if level:
        make_bot(level, game, Random())
    return Entered(name, int(number[1]) if number else None, level, bytes.fromhex(key) or None)
