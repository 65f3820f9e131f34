"""Which cards get a number: only those that a move can use now, and one of each name."""

from ....cards import Face
from ....moves import Move, least
from .. import moves as m
from ..view import GrindeaView


def playable(view: GrindeaView) -> tuple[list[Face], list[Face]]:
    """Those of the hand and those of the bag, each in the order in which it is drawn."""
    if not view.choices:
        return [], []
    moves = list(map(least, view.choices))
    bagged = {move.card for move in moves if isinstance(move, m.UseLoot | m.Discard)}
    held = {face for move in moves for face in cards_of(move)} - bagged
    return (
        [face for face in dict.fromkeys(view.own.hand) if face and face in held],
        [face for face in dict.fromkeys(view.own.bag) if face in bagged],
    )


def cards_of(move: Move) -> list[Face]:
    if isinstance(move, m.PickHero | m.Summon | m.Lay | m.PlaySkill | m.UseLoot | m.Discard):
        return [move.card] if isinstance(move.card, str) else []
    return []
