"""Rosters: a CSV with a `name` column, or a plain list of names."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Final

from dragonraid.engine import Game, SetupError, make_bot
from dragonraid.p2p.protocol.entries import MAX_NAME
from dragonraid.replays.names import folded

from .errors import EventError
from .minutes import Entered
from .plan import MAX_ENTRANTS

MAX_ROSTER: Final = 1_000_000  # Characters.
_SEPARATORS: Final = ",;\t|"
_COLUMNS: Final = {"name": "name", "seed": "seed", "bot": "bot", "key": "key"}
_ALIASES: Final = dict.fromkeys(("names", "player", "players", "entrant", "player name"), "name")
_NOTHING: Final = ("", "-", "no", "none", "n/a", "false", "human")

Row = tuple[int, list[str]]


def as_text(cell: str) -> str:
    """For a CSV: an apostrophe keeps a spreadsheet from reading a formula, number or date."""
    safe = cell[:1].isalpha() and not re.fullmatch(r"true|false|[a-z]{3,9}[ -]?\d+", cell, re.I)
    return cell if safe or not cell else f"'{cell}"


def read_roster(text: str, game: Game) -> list[Entered]:
    """All of it, or an `EventError` that names the row at fault."""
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
    """Each row's cells by column. The separator is the one that gives the fullest header."""
    headers = [
        (sum(map(bool, columns)), len(cells), columns, rows[index + 1 :])
        for rows in (_rows(text, separator) for separator in _SEPARATORS)
        for index, (_, cells) in enumerate(rows[:20])
        if "name" in (columns := _columns(cells))
    ]
    if not headers:
        yield from _listed(text)
        return
    *_, columns, rows = max(headers, key=lambda header: header[:2])
    if len(known := [each for each in columns if each]) != len(set(known)):
        raise EventError("The roster's header names one column twice.")
    for line, cells in rows:
        if any(cells[len(columns) :]):
            raise EventError(
                f"Row {line} of the roster has more cells than the header; quote its name."
            )
        if _columns(cells) != columns:
            yield line, dict(zip(columns, cells, strict=False))


def _listed(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    for line, typed in enumerate(text.splitlines(), 1):
        name = typed.strip(_SEPARATORS + " ")
        if re.fullmatch(r'"([^"]|"")*"', name):
            name = name[1:-1].replace('""', '"')
        elif name.startswith("#") or name == "sep=":
            continue
        elif re.search(r"[,;\t|](?! [^\W\d])", name):  # "Smith, Jo" is one name.
            raise EventError(
                f"Row {line} of the roster has columns, and no header above has 'name'."
            )
        if name.strip():
            yield line, {"name": name}


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise EventError(f"Row {reader.line_num} of the roster cannot be read: {error}.") from None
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
    seed, level, key = (
        "" if (cell := folded(cells.get(column, "")).lstrip("'")) in _NOTHING else cell
        for column in ("seed", "bot", "key")
    )
    if seed and not (number := re.fullmatch(r"#?(\d{1,6})(?:[.,]0*)?", seed)):
        raise EventError(f"the seed {seed[:20]!r} is not a whole number.")
    if key and (level or not re.fullmatch("[0-9a-f]{64}", key)):
        raise EventError("a key is a person's 64 digits from 'dragonraid identity show'.")
    if level:
        make_bot(level, game, Random())
    return Entered(
        name, int(number[1]) if seed and number else None, level, bytes.fromhex(key) or None
    )
