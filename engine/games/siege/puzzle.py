"""This module sets up the table of a position file, at the start of a turn."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ...cards import NOBODY, Cards, Face
from ...contract import Puzzle
from ...errors import MalformedMove, SetupError
from ...fields import Fields
from .cards import BLACK, COLOUR_NAMES, OWNER, RED, SEATS
from .ending import victory_at
from .field import CAMP_SIZE, ROWS, SiegeField
from .moves import DRAW
from .notation import parse_face
from .options import Options
from .state import SiegeState
from .turn import start_turn


class SiegePuzzle(Puzzle):
    """Siege has no rounds, so a position runs for as many turns as it has moves."""

    state: SiegeState
    optional = (DRAW,)

    def __init__(self, position: Mapping[str, Any]) -> None:
        top = Fields(position, "the file", ("rows", "decks", "turn", "quiet", "options"))
        settings = {key: str(value) for key, value in top.get("options", dict, {}).items()}
        rows, decks = _piles(top, "rows", len(ROWS)), _piles(top, "decks", len(SEATS))
        listed = Counter(face for pile in rows + decks for face in pile)
        if twice := [face for face, times in listed.items() if times > 1]:
            raise SetupError(f"The card {twice[0]} is listed twice, and there is only one.")
        self.state = table = SiegeState(Options.read(settings))
        table.field, table.cards = _field(rows), Cards()
        for seat, deck in enumerate(decks):
            if strays := [face for face in deck if OWNER[face] != seat]:
                raise SetupError(f"{COLOUR_NAMES[seat]}'s deck cannot hold {strays[0]} (rule 1).")
            table.decks[seat] = tuple(table.cards.add(face, NOBODY) for face in deck)
        table.killed = tuple(face for face in OWNER if face not in listed)
        table.quiet = top.number("quiet", range(table.options.quiet_turns), 0)
        if victory_at(table):
            raise SetupError("The game is over already in this position (rule 6).")
        self._killed_before = len(table.killed)
        start_turn(table, top.number("turn", range(1, len(SEATS) + 1), 1) - 1)
        table.advance()

    def outcome(self) -> dict[str, Any]:
        table, field = self.state, self.state.field
        return {
            "rows": [[*field.at(BLACK, row), *field.at(RED, row)] for row in ROWS],
            "decks": [list(map(table.cards.face, deck)) for deck in table.decks],
            "killed": list(table.killed[self._killed_before :]),
            "turn": table.turn + 1,
            "quiet": table.quiet,
            "places": self.places,
        }


def _piles(top: Fields, key: str, count: int) -> list[list[Face]]:
    piles = top.list_of(key, list)
    if len(piles) != count or not all(type(word) is str for pile in piles for word in pile):
        raise SetupError(f'The key {key!r} must hold {count} lists of cards, such as ["5c", "Ks"].')
    try:
        return [list(map(parse_face, pile)) for pile in piles]
    except MalformedMove as error:
        raise SetupError(f"In {key!r}, {error}") from None


def _field(rows: list[list[Face]]) -> SiegeField:
    field = SiegeField()
    for row, faces in zip(ROWS, rows, strict=True):
        for face in faces:
            field = field.with_card(face, row)
        if any(len(field.at(seat, row)) > CAMP_SIZE for seat in SEATS):
            raise SetupError(f"Row {row} has more than {CAMP_SIZE} cards of a colour (rule 2.3).")
    black, red = field.front(BLACK), field.front(RED)
    if black and red and black > red:
        raise SetupError(f"Black in row {black} cannot have got past Red in row {red} (rule 4).")
    return field
