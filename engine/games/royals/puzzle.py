"""This module holds section 12 of the rules: setting up the table from a position file."""

from collections.abc import Mapping
from typing import Any, Final

from ...cards import EVERYONE, NOBODY, Face, Seat
from ...contract import Puzzle, Setup
from ...errors import MalformedMove, SetupError
from ...fields import Fields
from .cards import JOKER, RESOURCES, UNITS, Kind
from .moves import PASS
from .notation import parse_face
from .options import Options
from .paying import Resource
from .state import RoyalsState
from .turn import Acting, TurnEnd
from .units import Unit

_AREAS: Final = ("hand", "deck", "units", "resources", "graveyard")
_MAX_CARDS: Final = 53  # No seat can have more than the largest deck and its joker.


class RoyalsPuzzle(Puzzle):
    """Play starts after a turn's draw, and goes on for as long as the file has moves."""

    state: RoyalsState
    optional = (PASS,)

    def __init__(self, position: Mapping[str, Any]) -> None:
        top = Fields(position, "the file", ("turn", "options", "seats"))
        seats = top.list_of("seats", dict)
        settings = {key: str(value) for key, value in top.get("options", dict, {}).items()}
        self.state = table = RoyalsState(Options.read(Setup(len(seats), settings)), survivors=1)
        table.round, table.turn = 1, top.number("turn", range(1, len(seats) + 1), 1) - 1
        for seat, section in enumerate(seats):
            try:
                self._lay_out(seat, Fields(section, f"seat {seat + 1}", _AREAS))
            except MalformedMove as error:
                raise SetupError(f"Seat {seat + 1}: {error}") from None
        table.then(Acting(table.turn), TurnEnd())
        table.advance()

    def outcome(self) -> dict[str, Any]:
        table, sides = self.state, self.state.sides
        return {
            "hands": [list(table.held(seat)) for seat in table.owners],
            "decks": [list(map(table.cards.face, side.deck)) for side in sides],
            "units": [list(map(_write_unit, side.units)) for side in sides],
            "resources": [[r.face + " tapped" * r.tapped for r in s.resources] for s in sides],
            "graveyards": [side.graveyard[:] for side in sides],
            "scores": [side.standing(table.options.supports_score).units for side in sides],
            "places": self.places,
        }

    def _lay_out(self, seat: Seat, fields: Fields) -> None:
        side, cards = self.state.sides[seat], self.state.cards
        hand, deck, side.graveyard = (
            list(map(parse_face, fields.list_of(key, str))) for key in ("hand", "deck", "graveyard")
        )
        side.units = list(map(_read_unit, fields.list_of("units", str)))
        side.resources = list(map(_read_resource, fields.list_of("resources", str)))
        face_up = [*side.graveyard, *(each.face for each in side.resources)]
        face_up += (face for unit in side.units for face in (unit.face, *unit.supports))
        side.listed = (*hand, *deck, *face_up)
        if len(side.listed) > _MAX_CARDS:
            raise SetupError(f"Seat {seat + 1} may have at most {_MAX_CARDS} cards.")
        if JOKER in side.listed and not self.state.options.jokers:
            raise SetupError(f"Seat {seat + 1} has a joker, though the option jokers is off.")
        if seat != self.state.turn and any(unit.fresh for unit in side.units):
            raise SetupError(f"Seat {seat + 1} cannot have a new unit in another seat's turn.")
        side.hand = [cards.add(face, seat) for face in hand]
        side.deck = [cards.add(face, NOBODY) for face in deck]
        for face in face_up:
            cards.add(face, EVERYONE)


def _read_unit(text: str) -> Unit:
    """Read a unit with its supports and its state, as in `Kd+3d+2h tapped new`."""
    (face, *supports), marks = _read(text, ("tapped", "new"))
    if face not in UNITS or not RESOURCES.issuperset(supports):
        raise MalformedMove(f"{text[:40]!r} is not a 9 to ace, with supports from 2 to 8.")
    unit = Unit(face, "tapped" in marks, "new" in marks, tuple(supports))
    if supports and unit.kind is Kind.ASSASSIN:
        raise MalformedMove("An assassin takes no support.")
    return unit


def _write_unit(unit: Unit) -> str:
    return "+".join((unit.face, *unit.supports)) + " tapped" * unit.tapped + " new" * unit.fresh


def _read_resource(text: str) -> Resource:
    (face, *others), marks = _read(text, ("tapped",))
    if others or face not in RESOURCES:
        raise MalformedMove(f"{text[:40]!r} is not a resource, which is one card from 2 to 8.")
    return Resource(face, "tapped" in marks)


def _read(text: str, known: tuple[str, ...]) -> tuple[list[Face], list[str]]:
    words = text.lower().split()
    cards = " ".join(word for word in words if word not in known)
    return list(map(parse_face, cards.split("+"))), [word for word in words if word in known]
