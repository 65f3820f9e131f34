"""A view shows what one seat sees of Siege, and works out what its moves would lead to."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from ...cards import Face, Seat
from ...contract import View
from ...layout import Colour, Layout, Picture, Zone
from ...moves import Move
from ...standard_deck import SYMBOLS
from .cards import OWNER, RED, SEATS, VALUE
from .ending import victory
from .field import ROWS, Fight, SiegeField
from .manoeuvres import after_marching, after_placing
from .moves import March, Offer, Place
from .options import Options
from .table import GameResult, GameStage, SiegeTable

_QUIET_SHOWN: Final = 6  # Fewer quiet turns than this are ordinary, and not worth a headline.


@dataclass(frozen=True, slots=True)
class Outcome:
    """A move would lead to this field after any fight, and perhaps to the end of the game."""

    field: SiegeField
    fight: Fight | None
    ending: GameResult | None


@dataclass(frozen=True, slots=True)
class SiegeView(View):
    options: Options
    phase: GameStage
    turn: Seat
    field: SiegeField
    decks: tuple[tuple[Face | None, ...], ...]
    """Each deck has its top first. A player knows the card just drawn, and their tucked cards."""
    killed: tuple[Face, ...]
    scores: tuple[int, ...]
    """Each seat has this many cards left."""
    quiet: int
    last_turn: bool
    named: frozenset[Face]
    offer: Offer | None
    last_fight: Fight | None
    ending: GameResult | None

    @property
    def drawn(self) -> Face | None:
        """Return the card that is to be placed or tucked, if the viewer may see one."""
        return self.decks[self.turn][0] if self.phase is GameStage.PLACING else None

    def killed_of(self, seat: Seat) -> tuple[Face, ...]:
        return tuple(face for face in self.killed if OWNER[face] == seat)

    def after_turn(self, move: Move) -> Outcome:
        """Work out how the turn ends if the viewer finishes it by placing, moving or passing."""
        field, decks = self.field, [len(deck) for deck in self.decks]
        if isinstance(move, Place) and self.drawn:
            field = after_placing(field, self.drawn, move.row)
            decks[self.turn] -= 1
        elif isinstance(move, March):
            field = after_marching(field, self.turn, move)
        fight = field.fight()
        if fight and (victim := fight.victim):
            field = field.without([victim])
        return Outcome(field, fight, victory(field, decks))

    def after_kills(self) -> Outcome:
        """Work out what follows if the cards that the treaty names are killed."""
        field = self.field.without(self.named)
        return Outcome(field, None, victory(field, [len(deck) for deck in self.decks]))

    def layout(self) -> Layout:
        zones = []
        for row in reversed(ROWS):
            faces = (face for seat in SEATS for face in self.field.at(seat, row))
            zones.append(Zone(f"Row {row}", tuple(map(picture, faces)), row=True))
        if self.named:
            zones.append(Zone("Named in the treaty", tuple(map(picture, sorted(self.named)))))
        for seat, deck in enumerate(self.decks):
            held = self.phase is GameStage.PLACING and seat == self.turn
            if held:
                zones.append(Zone("Drawn", (picture(deck[0]),), seat))
            zones.append(Zone("Deck", tuple(map(picture, deck[held:])), seat))
            zones.append(Zone("Killed", tuple(map(picture, self.killed_of(seat))), seat))
        return Layout(self.headline, self.scores, tuple(zones))

    @property
    def headline(self) -> str:
        turn = f"Turn {self.round}{', the last' * self.last_turn}" if self.round else "Dealing"
        if self.quiet < _QUIET_SHOWN:
            return turn
        return f"{turn} · Quiet turns {self.quiet}/{self.options.quiet_turns}"


@cache
def picture(face: Face | None) -> Picture:
    if face is None:
        return Picture()
    colour = Colour.RED if OWNER[face] == RED else Colour.PLAIN
    return Picture(face[:-1], SYMBOLS[face[-1]], str(VALUE[face]), colour)


def describe(table: SiegeTable, **common: Any) -> SiegeView:
    """Build the view from a copy of the table that knows only what the viewer may."""
    return SiegeView(
        **common,
        options=table.options,
        phase=table.phase.stage,
        turn=table.turn,
        field=table.field,
        decks=tuple(tuple(map(table.cards.faces.__getitem__, deck)) for deck in table.decks),
        killed=table.killed,
        scores=tuple(map(table.cards_left, SEATS)),
        quiet=table.quiet,
        last_turn=table.last_turn,
        named=table.named,
        offer=table.offer,
        last_fight=table.last_fight,
        ending=table.ending,
    )
