"""How the ready decks fare between `basic` bots, who take turns to start.

    python tests/tuning/dragon_wars.py [GAMES [DECK,DECK]...]

By default, 1,000 games for each pairing of different decks.
"""

import sys
from collections import Counter, defaultdict
from itertools import combinations
from random import Random
from statistics import median

from dragonraid.engine import Decide, Material, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.games.dragon_wars.moves import Attack, PlayCard, Use
from dragonraid.engine.registry import find_game

GAME = find_game("dragon-wars")


def play(decks, seed, habits, played):
    """Returns the finished game, having counted each deck's habits and each card's plays."""
    state = GAME.configure(Setup(2, {"deck1": decks[0], "deck2": decks[1]})).start([])
    dealer = SeededDealer(Random(f"{seed}/deal"))
    bot = make_bot("basic", GAME, Random(f"{seed}/bot"))
    while isinstance(step := dealer.run(state), Decide):
        move = bot.choose(state.view(step.seat))
        habits[decks[step.seat]][type(move)] += 1
        played.update([move.card.text] if isinstance(move, PlayCard) else [])
        state.play(move)
    for deck, side in zip(decks, state.sides, strict=True):
        habits[deck]["turns"] += side.turns
    for before, event in zip(state.events, state.events[1:], strict=False):
        if event.template.startswith("{} {} {} DP") and event.parts[1] == "loses":
            loser, _, amount, _ = event.parts
            cause = "hits" if before.template.endswith("not blocked.") else "effects"
            habits[decks[1 - loser.seat]][cause] += amount
    return state


def main(games="1000", *pairs):
    catalogue, games = GAME.catalogue(Material()), int(games)
    habits, played = defaultdict(Counter), Counter(dict.fromkeys(catalogue.cards, 0))
    for pair in [tuple(each.split(",")) for each in pairs] or combinations(catalogue.decks, 2):
        wins, first, knockouts, lengths = [0, 0], 0, 0, []
        for number in range(games):
            swap = number % 2
            state = play(pair[::-1] if swap else pair, f"{pair}/{number}", habits, played)
            if state.step.places != (1, 1):
                wins[state.step.places.index(1) ^ swap] += 1
            first += state.step.places == (1, 2)
            knockouts += min(state.step.scores) == 0
            lengths.append(max(side.turns for side in state.sides))
        print(
            f"{pair[0]} {wins[0] / games:.1%} against {pair[1]} {wins[1] / games:.1%}; "
            f"first player {first / games:.1%}; knockouts {knockouts / games:.1%}; "
            f"median {median(lengths):g} turns each, longest {max(lengths)}"
        )
    for deck, did in habits.items():
        rates = (
            f"{kind.__name__} {did[kind] / did['turns']:.2f}" for kind in (PlayCard, Use, Attack)
        )
        print(
            f"{deck}, a turn: {', '.join(rates)}; its opponents lose "
            f"{did['hits'] / did['turns']:.1f} DP to hits and {did['effects'] / did['turns']:.1f} "
            "to effects"
        )
    rarest = ", ".join(f"{name} {times}" for name, times in played.most_common()[:-4:-1])
    print(f"{sum(map(bool, played.values()))} of {len(played)} cards played; least: {rarest}")


if __name__ == "__main__":
    main(*sys.argv[1:])
