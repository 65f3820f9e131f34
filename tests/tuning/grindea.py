"""How Grindea's ready decks fare between `basic` bots.

Run it as `python tests/tuning/grindea.py [GAMES] [SEED]`.
"""

import sys
from collections import Counter
from itertools import combinations_with_replacement
from random import Random
from statistics import median

from dragonraid.engine import Decide, Material, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.games.grindea import moves as m
from dragonraid.engine.games.grindea.cards import Character
from dragonraid.engine.games.grindea.table import Reason
from dragonraid.engine.registry import find_game

GAME = find_game("grindea")


def play(decks, seed, played):
    """The final state. Counts in `played` each card that a move names, by the kind of move."""
    state = GAME.configure(Setup(2, {"deck1": decks[0], "deck2": decks[1]})).start()
    dealer, bot = SeededDealer(Random(seed)), make_bot("basic", GAME, Random(seed))
    while isinstance(step := dealer.run(state), Decide):
        move = bot.choose(state.view(step.seat))
        if isinstance(move, m.PickHero | m.Summon | m.Lay | m.UseLoot | m.PlaySkill):
            played[type(move), move.card] += 1
        state.play(move)
    return state


def measure_pairing(pair, games, seed, played):
    """The decks take turns to go first. A draw is a win for neither."""
    wins, first, knockouts, turns = [0, 0], 0, 0, []
    for number in range(games):
        swapped = number % 2
        state = play(pair[::-1] if swapped else pair, f"{seed}/{pair}/{number}", played)
        if 2 in state.step.places:
            winner = state.step.places.index(1)
            wins[winner ^ swapped] += 1
            first += winner == 0
        knockouts += state.ending is Reason.KNOCKOUT
        turns.append(state.round / 2)
    split = "-" if pair[0] == pair[1] else f"{wins[0] / games:.1%} to {wins[1] / games:.1%}"
    figures = [split, f"{first / games:.1%}", f"{knockouts / games:.1%}", f"{median(turns):g}"]
    print(f"| {pair[0]}, {pair[1]} | {' | '.join(figures)} |", flush=True)


def ways_to_play(card_set):
    for name in card_set.designs:
        if card_set.value(name):
            yield m.Lay, name
            if card_set.effects(name):
                yield m.UseLoot, name
        elif isinstance(card_set.designs[name], Character):
            yield from ((m.PickHero, name), (m.Summon, name))
        else:
            yield m.PlaySkill, name


def main(games=1000, seed=1):
    played = Counter()
    print("| Decks | Wins | First player wins | Knockouts | Median turns each |")
    for pair in combinations_with_replacement(GAME.catalogue(Material()).decks, 2):
        measure_pairing(pair, games, seed, played)
    ways = sorted(ways_to_play(GAME.configure(Setup(2)).start().card_set), key=played.__getitem__)
    for kind in dict.fromkeys(kind for kind, _ in ways):
        name = next(name for other, name in ways if other is kind)
        print(f"Rarest {kind.__name__}: {name}, {played[kind, name]} times")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
