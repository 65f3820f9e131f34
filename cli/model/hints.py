"""The `expert` bot's advice to a person who plays against bots."""

from random import Random

from dragonraid.engine import appraise
from dragonraid.engine.bots.search import Appraisal
from dragonraid.p2p.net.updates import TableUpdate
from dragonraid.p2p.protocol.charter import game_of


def against_bots(table: TableUpdate) -> bool:
    """Whether every other player is a bot of this person's own. An event's are its organiser's."""
    others = (each for place, each in enumerate(table.charter.players) if place != table.player)
    return table.player is not None and all(each.runner == table.player for each in others)


def best_move(table: TableUpdate) -> Appraisal:
    """For an update that asks for a move. It takes about a second, and is the same each time."""
    assert table.view is not None
    return appraise(game_of(table.charter.terms), table.view, Random(table.head))[0]


def advice(best: Appraisal) -> str:
    return f"Hint: {best.move}. The expert then puts your chance at about {best.value:.0%}."
