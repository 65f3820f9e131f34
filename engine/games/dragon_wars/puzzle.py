"""This module holds section 10 of the rules: setting up the table from a position file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from ...cards import EVERYONE, NOBODY, Card, Seat
from ...contract import Puzzle, Setup
from ...errors import IllegalMove, SetupError
from ...fields import Fields
from ...material import MAX_DECK, Material
from .cards import Design
from .moves import PASS, CardName
from .options import MAX_DP, Options
from .playing import start_continuous
from .set_file import read_set
from .state import WarsState
from .table import PLAYS, Source
from .turn import Acting

_KEYS: Final = ("turn", "plays", "cards", "options", "seats")
_SEAT_KEYS: Final = ("dp", "turns", "hand", "deck", "dragons", "spells", "discards")


class WarsPuzzle(Puzzle):
    """Play goes on for as long as the file has moves. A shuffle leaves the cards in order."""

    state: WarsState
    optional = (PASS,)

    def __init__(self, position: Mapping[str, Any]) -> None:
        top = Fields(position, "the file", _KEYS)
        seats = top.list_of("seats", dict)
        settings = {key: str(value) for key, value in top.get("options", dict, {}).items()}
        card_set = read_set(str(Material(top.get("cards", str, ""))))
        self.state = table = WarsState(Options.read(Setup(len(seats), settings), card_set))
        table.turn = top.number("turn", range(1, len(seats) + 1), 1) - 1
        for seat, given in enumerate(seats):
            self._lay_out(seat, Fields(given, f"seat {seat + 1}", _SEAT_KEYS))
        table.round = sum(side.turns for side in table.sides)
        table.plays = top.number("plays", range(PLAYS + 1), PLAYS)
        table.then(Acting(table.turn))
        table.advance()

    def outcome(self) -> dict[str, Any]:
        table = self.state
        sides, fields = table.sides, [table.field(seat) for seat in table.owners]

        def faces(zone: tuple[Card, ...]) -> list[str]:
            return list(map(table.cards.face, zone))

        return {
            "dp": [side.dp for side in sides],
            "dragons": [
                ["{} {}/{}/{}".format(d.design.face, *table.figures(d), d.dl) for d in field]
                for field in fields
            ],
            "turned": [str(d.spot) for field in fields for d in field if d.turned],
            "hands": [faces(side.hand) for side in sides],
            "spells": [faces(side.spells) for side in sides],
            "discards": [faces(side.discards) for side in sides],
            "turn": table.turn + 1 if table.turn is not None and not self.ended else 0,
            "places": self.places,
        }

    def _lay_out(self, seat: Seat, fields: Fields) -> None:
        table = self.state
        side, start = table.sides[seat], len(table.cards)
        side.dp = fields.number("dp", range(1, MAX_DP + 1), table.options.dp)
        side.turns = fields.number("turns", range(seat == table.turn, 201), 2)
        dragons = fields.get("dragons", list, [])
        zones = {key: fields.list_of(key, str) for key in ("hand", "deck", "spells", "discards")}
        if len(dragons) + sum(map(len, zones.values())) > MAX_DECK:
            raise SetupError(f"Seat {seat + 1} may have at most {MAX_DECK} cards.")
        side.hand = self._cards(zones["hand"], seat)
        side.deck = self._cards(zones["deck"], NOBODY)
        side.spells = self._cards(zones["spells"], EVERYONE)
        side.discards = self._cards(zones["discards"], EVERYONE)
        for card in side.spells:
            if not (design := table.design(card)).continuous:
                raise SetupError(f"{design.face} is not a continuous Spell, so play it as a move.")
            start_continuous(table, Source(design, card, seat))
        for given in dragons:
            self._summon(seat, given if isinstance(given, dict) else {"name": given})
        table.piles += (tuple(map(table.cards.face, range(start, len(table.cards)))),)

    def _summon(self, seat: Seat, given: Mapping[str, Any]) -> None:
        fields = Fields(given, f"a Dragon of seat {seat + 1}", ("name", "dl", "face"))
        design = self._design(fields.get("name", str))
        if not design.is_dragon:
            raise SetupError(f"{design.face} is not a Dragon.")
        if (face := fields.get("face", str, "up").lower()) not in ("up", "down"):
            raise SetupError(f"The key 'face' of {design.face} must be up or down.")
        dl = fields.number("dl", range(1, design.dl + 1), design.dl)
        dragon = self.state.summon(seat, self.state.cards.add(design.face, EVERYONE))
        self.state.update(replace(dragon, dl=dl, turned=face == "down"))

    def _cards(self, names: list[str], seer: int) -> tuple[Card, ...]:
        return tuple(self.state.cards.add(self._design(name).face, seer) for name in names)

    def _design(self, name: str) -> Design:
        try:
            return self.state.options.card_set.find(CardName.of(name))
        except IllegalMove as error:
            raise SetupError(str(error)) from None
