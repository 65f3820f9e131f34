"""Prints the figures of the rules' section "Measured".

Run it as `python tests/tuning/royals.py GAMES [TABLE]...`.
"""

import sys
from collections import Counter
from random import Random
from statistics import median

from dragonraid.engine import Decide, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.games.royals.cards import JOKER, VALUE
from dragonraid.engine.games.royals.moves import Joker, Lay, PlayCard, Support
from dragonraid.engine.registry import find_game

GAME = find_game("royals")
TABLES = {
    "split": (2, {}),
    "draft": (2, {"decks": "draft"}),
    "ready": (2, {"deck1": "court", "deck2": "daggers"}),
    "four": (4, {}),
}


def cards_played(move):
    match move:
        case Lay(face) | PlayCard(face):
            return [face]
        case Support(_, cards):
            return cards
        case Joker():
            return [JOKER]
    return []


def play(players, settings, seed, played, verbs):
    state = GAME.configure(Setup(players, settings)).start()
    dealer, bot = SeededDealer(Random(seed)), make_bot("basic", GAME, Random(f"bot {seed}"))
    while isinstance(step := dealer.run(state), Decide):
        move = bot.choose(state.view(step.seat))
        played.update(cards_played(move))
        verbs[str(move).split()[0]] += 1
        state.play(move)
    return state


def measure(name, games):
    """With ready decks, the two change seats in every other game."""
    players, settings = TABLES[name]
    wins, played, verbs, turns, run_out = Counter(), set(), Counter(), [], 0
    for seed in range(games):
        decks = [settings[key] for key in ("deck1", "deck2") if key in settings][:: (-1) ** seed]
        seated = settings | {f"deck{seat}": deck for seat, deck in enumerate(decks, 1)}
        state = play(players, seated, seed, played, verbs)
        winners = [seat for seat, place in enumerate(state.step.places) if place == 1]
        wins.update(f"seat {seat + 1}" for seat in winners)
        wins.update(decks[seat] for seat in winners if decks)
        turns.append(state.round / players)
        run_out += any(not side.deck for side in state.sides)
    print(f"{name}: " + ", ".join(f"{who} {n / games:.1%}" for who, n in sorted(wins.items())))
    print(f"  median turns each {median(turns):g}; ended by an empty deck {run_out / games:.1%}")
    print(f"  different cards played {len(played)} of {len(VALUE)}")
    usual = (f"{verb} {verbs[verb] / games:.1f}" for verb in ("attack", "support", "joker"))
    print("  moves a game: " + ", ".join(usual))


if __name__ == "__main__":
    for table in sys.argv[2:] or TABLES:
        measure(table, int(sys.argv[1]))
