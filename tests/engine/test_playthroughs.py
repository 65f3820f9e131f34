"""Each game's golden playthrough: every move, event and seat's view of one seeded game.

A change here is a change of the rules, or of `basic`. `REWRITE=1 pytest` writes the files anew.
"""

import os
from pathlib import Path
from random import Random

import pytest

from dragonraid.engine import Decide, SeededDealer
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.registry import games
from support.tables import TABLES

VIEWED = 40  # Decisions for which the views are written too.


def playthrough(game):
    _, players, settings = next(table for table in TABLES if table[0] is game)
    events = []
    state = game.configure(Setup(players, settings)).start(events)
    dealer, bot = SeededDealer(Random(1)), make_bot("basic", game, Random(1))
    names, decisions = [f"P{seat + 1}" for seat in range(len(state.owners))], 0
    while True:
        step = dealer.run(state)
        yield from (f"  {event.words(names)}" for event in events)
        events.clear()
        if not isinstance(step, Decide):
            yield f"places {step.places}, scores {step.scores}, summary {state.summary()}"
            return
        for seat, name in enumerate(names if (decisions := decisions + 1) <= VIEWED else ()):
            zones = (zone for zone in state.view(seat).layout().zones if zone.cards)
            yield f"    {name} sees " + "; ".join(spell(zone, names) for zone in zones)
        move = bot.choose(state.view(step.seat))
        yield f"{names[step.seat]}: {move}"
        state.play(move)


def spell(zone, names):
    cards = " ".join(card.title + card.symbol or "?" for card in zone.cards)
    return f"{'' if zone.seat is None else names[zone.seat] + ' '}{zone.name} [{cards}]"


@pytest.mark.parametrize("game", games(), ids=lambda game: game.name)
def test_the_playthrough_is_unchanged(game):
    path = Path(__file__).parent / "games" / game.name.replace("-", "_") / "playthrough.txt"
    lines = [line.rstrip() for line in playthrough(game)]
    if os.environ.get("REWRITE"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()
