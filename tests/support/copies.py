"""These toy games have copies that go different ways. One seed always plays the same game."""

from dragonraid.p2p.protocol.entries import Countersign, Moved, Timeout, unsigned
from support.circle import Circle, replay_of


def at_a_move(players=2, *, skip=0, **terms):
    """A game that waits for a move, and the player who is to make it."""
    circle = Circle(players, {"rounds": "2"}, game="toy", level="random", **terms)
    _, _, mover = circle.until(Moved, skip=skip)
    return circle, mover


def others(circle, player):
    return [each for each in circle.players if each is not player]


def time_out(circle, absent):
    """Everyone else votes for the timeout, plays the game out and countersigns it."""
    record = unsigned(Timeout(circle.table.head, (absent.index,)))
    for player in others(circle, absent):
        record = player.cosign(record)
    circle.log(record)
    return end(circle, others(circle, absent))


def end(circle, signers):
    for _ in circle.steps():
        pass
    for player in signers:
        circle.log(player.remark(Countersign(circle.table.head)))
    return circle


def write(circle, path):
    path.write_bytes(replay_of(circle.records, closed=bool(circle.table.ending)))
    return path
