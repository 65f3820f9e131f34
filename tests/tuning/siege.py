"""How games of Siege end, which `dragonraid simulate` does not tell: it counts a draw for both.

Run it as `python tests/tuning/siege.py basic,random 1000`.
"""

import sys
from collections import Counter
from random import Random
from statistics import median

from dragonraid.engine import Decide, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.registry import find_game

GAME = find_game("siege")


def play(levels, number):
    """The finished state. The first level is Black in even games."""
    state, random = GAME.configure(Setup(2)).start(), Random(number)
    bots = [make_bot(levels[(seat + number) % 2], GAME, random) for seat in (0, 1)]
    dealer = SeededDealer(random)
    while isinstance(step := dealer.run(state), Decide):
        state.play(bots[step.seat].choose(state.view(step.seat)))
    return state


def report(levels, games):
    states = [play(levels, number) for number in range(games)]
    winners = [state.ending.winner for state in states]
    wins = Counter((seat + n) % 2 for n, seat in enumerate(winners) if seat is not None)
    print(f"{levels[0]} {wins[0]}, {levels[1]} {wins[1]}, drawn {winners.count(None)}")
    print(f"Black {winners.count(0)}, Red {winners.count(1)}")
    reasons = Counter(state.ending.reason.name.lower() for state in states)
    print(", ".join(f"{reason} {times}" for reason, times in reasons.most_common()))
    turns = [state.round for state in states]
    print(f"turns: median {median(turns):g}, most {max(turns)}")


if __name__ == "__main__":
    report(sys.argv[1].split(","), int(sys.argv[2]))
