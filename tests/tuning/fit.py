"""Fits the worths of a game's assets: `cd tests && python -m tuning.fit GAME DUELS [DECK...]`.

Both seats play by reflex, with a slip now and then so that poor positions come up too. The position
as each turn starts is fitted, by logistic regression, to a blend of the later judgements and the
result: TD(λ).

With decks, both seats play the same one, so that no asset is credited with the strength of a deck.
"""

import sys
from itertools import cycle
from random import Random

import numpy as np

from dragonraid.engine import Decide, SeededDealer
from dragonraid.engine.contract import Setup
from dragonraid.engine.registry import find_game

SLIPS = 0.06
TRACE = 0.75  # λ
RIDGE = 1.0
PASSES = 25


def duel(rules, intuition, seed):
    """Seat 1's lead in each asset as each turn starts, and its share of the win."""
    state, random, leads, turn = rules.start(), Random(seed), [], 0
    while isinstance(step := SeededDealer(random).run(state), Decide):
        if state.round > turn:
            turn = state.round
            leads.append(np.subtract(intuition.assets(state, 0), intuition.assets(state, 1)))
        if random.random() < SLIPS:
            state.play(random.choice(intuition.candidates(state.view(step.seat), random)))
        else:
            state.play(intuition.reflex(state, random))
    return np.array(leads, dtype=float), intuition.share(state, 0)


def chances(leads, worths):
    return (1 + np.tanh(leads @ worths / 2)) / 2


def targets(duels, worths, trace):
    for leads, result in duels:
        blend = [result]
        for later in chances(leads, worths)[:0:-1]:
            blend.append(trace * blend[-1] + (1 - trace) * later)
        yield from reversed(blend)


def fit(duels):
    leads = np.concatenate([leads for leads, _ in duels])
    ridge = RIDGE * np.diag(leads.var(axis=0) + 1e-9)
    worths = np.zeros(leads.shape[1])
    for done in range(PASSES):  # Newton's method, at first on the results alone.
        wanted = np.fromiter(targets(duels, worths, TRACE if done > 5 else 1), float)
        now = chances(leads, worths)
        curvature = (leads.T * now * (1 - now)) @ leads + ridge
        worths += np.linalg.solve(curvature, leads.T @ (wanted - now) - ridge @ worths)
    return worths


def main(name, count, *decks):
    game = find_game(name)
    intuition = game.intuition(game)
    settings = [{"deck1": deck, "deck2": deck} for deck in decks] or [{}]
    tables = cycle(game.configure(Setup(2, each)) for each in settings)
    duels = [duel(next(tables), intuition, f"fit/{number}") for number in range(int(count))]
    for asset, worth in zip(intuition.worths._fields, fit(duels), strict=True):
        print(f"{asset}={worth:.3g},")


if __name__ == "__main__":
    main(*sys.argv[1:])
