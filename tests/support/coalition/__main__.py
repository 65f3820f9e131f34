"""Sweep the seeds of one game: cd tests && uv run python -m support.coalition GAME FIRST COUNT"""

import gc
import sys
import time
from collections import Counter

from support.coalition.plan import GAMES
from support.coalition.search import search


def sweep(game, first, count):
    """Print each failure and a tally, and return whether any seed failed."""
    tally, failures, start = Counter(), 0, time.process_time()
    for seed in range(first, first + count):
        report = search(game, seed)
        tally.update(report.tally.keys())
        if report.harm:
            failures += 1
            print(f"seed {seed} FAILED: {report.harm.value}: {report.detail}", flush=True)
    print("The number of seeds in which each thing happened:")
    print(*(f"{seeds:>7} {what}" for what, seeds in sorted(tally.items())), sep="\n")
    seconds = (time.process_time() - start) / count
    print(f"{failures} of {count} seeds failed, at {seconds:.3f} CPU s each.")
    return failures > 0


if __name__ == "__main__":
    gc.set_threshold(50_000)  # The caches are large, and the collector would keep walking them.
    match sys.argv[1:]:
        case [game, first, count] if game in GAMES and first.isdecimal() and count.isdecimal():
            sys.exit(sweep(game, int(first), max(1, int(count))))
    sys.exit(f"Give a game ({', '.join(GAMES)}), the first seed, and the number of seeds.")
