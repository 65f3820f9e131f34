"""How long the expert thinks: `cd tests && python -m tuning.thinking GAME PLAYERS POSITIONS`.

The positions are drawn by chance from ten games between `basic` bots. A position counts if the
search has two or more candidates, since it answers the others at once.
"""

import sys
from itertools import islice
from random import Random
from statistics import fmean
from time import process_time

from dragonraid.engine import Decide, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.registry import find_game

GAMES = 10
MOST = 5000  # Decisions, since games at a large table are long.


def views(game, players, random):
    for _ in range(GAMES):
        state, bot = game.configure(Setup(players)).start(), make_bot("basic", game, random)
        while isinstance(step := SeededDealer(random).run(state), Decide):
            yield (view := state.view(step.seat))
            state.play(bot.choose(view))


def seconds(bot, view):
    start = process_time()
    bot.choose(view)
    return process_time() - start


def main(name, players, positions):
    game, random = find_game(name), Random(1)
    met = list(islice(views(game, int(players), random), MOST))
    random.shuffle(met)
    searched = (view for view in met if len(game.intuition(game).candidates(view, random)) > 1)
    bot = make_bot("expert", game, random)
    times = [seconds(bot, view) for view in islice(searched, int(positions))]
    print(f"A mean of {fmean(times):.2f} CPU seconds a move, and at most {max(times):.2f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
