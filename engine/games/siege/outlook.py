"""What a move would lead to, worked out from a view alone, for bots and forecasts."""

from dataclasses import dataclass

from ...moves import Move
from .ending import victory
from .field import Fight, SiegeField
from .manoeuvres import after_marching, after_placing
from .moves import March, Place
from .table import GameResult
from .view import SiegeView


@dataclass(frozen=True, slots=True)
class Outlook:
    field: SiegeField
    """After any fight."""
    fight: Fight | None
    ending: GameResult | None
    """If the game is then won."""


def after_turn(view: SiegeView, move: Move) -> Outlook:
    """The end of the turn, if the viewer finishes it by placing, moving or passing."""
    field, decks = view.field, [len(deck) for deck in view.decks]
    if isinstance(move, Place) and view.drawn:
        field = after_placing(field, view.drawn, move.row)
        decks[view.turn] -= 1
    elif isinstance(move, March):
        field = after_marching(field, view.turn, move)
    fight = field.fight()
    if fight and (victim := fight.victim):
        field = field.without([victim])
    return Outlook(field, fight, victory(field, decks))


def after_kills(view: SiegeView) -> Outlook:
    """The table if the cards that the treaty names are killed."""
    field = view.field.without(view.named)
    return Outlook(field, None, victory(field, [len(deck) for deck in view.decks]))
