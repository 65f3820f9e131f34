"""Counting the outcomes in a replay that make a fair sample: rolls, and one's opening hands.

Other cards would bias the counts. Played cards were chosen, disclosed ones were offered, and how
many are drawn later depends on the cards that came first.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Final

from dragonraid.engine import Deal
from dragonraid.engine.cards import Card, Face
from dragonraid.p2p.crypto.hashing import digest

from ..known_cards import KnownCards
from ..merging import Copy
from ..stepping import steps
from ..store.home import Home, HomeError
from .statistics import Tallies, Tally, uniform

_QUARTERS: Final = 4


def sample(home: Home, path: Path) -> tuple[bytes, int, Tallies] | None:
    """Return a game's id, length and counts, or None if the file is not a valid replay."""
    try:
        copy = Copy.read(path)
    except (HomeError, OSError):
        return None
    game, charter = copy.verdict.game, copy.verdict.charter
    assert charter is not None
    known = KnownCards(charter, [each.seed for each in home.seat_secrets(game)])
    tallies, rolls, counted = Tallies(), 0, set[tuple[int, int]]()
    for _, table in steps(copy.records):
        for bound, number in table.last_roll if table.served["rolls"] > rolls else ():
            if bound > 1:
                name = f"Rolls from 1 to {bound}" + ", such as dice" * (bound == 6)
                tallies.count(name, number + 1, uniform(range(1, bound + 1)))
        rolls = table.served["rolls"]
        for player, faces in known.faces(table).items():
            if faces and table.last_deal and (player, table.deal_number) not in counted:
                counted.add((player, table.deal_number))
                _count_hand(tallies, table.last_deal, faces)
    return game, len(copy.records), tallies


def _count_hand(tallies: Tallies, deal: Deal, faces: Mapping[Card, Face]) -> None:
    """Count an opening hand. Its cards cannot repeat, which only makes an alarm less likely."""
    start = 0
    for pile in deal.piles:
        held = [faces[card] for card in sorted(faces) if start <= card < start + len(pile)]
        start += len(pile)
        kinds = list(dict.fromkeys(pile))
        if len(kinds) < _QUARTERS:
            continue
        deck = f"a deck of {len(pile)} ({digest('faces', *pile).hex()[:4]})"
        quarter = {face: 1 + index * _QUARTERS // len(kinds) for index, face in enumerate(kinds)}
        sizes = Counter(map(quarter.__getitem__, pile))
        weights: dict[Hashable, int] = {
            (position, q): size for position in range(1, len(held) + 1) for q, size in sizes.items()
        }
        for position, face in enumerate(held, 1):
            tallies.count(f"Cards dealt to you from {deck}", face, uniform(pile))
            grid = Tally(weights, len(held) * (_QUARTERS - 1))
            name = f"Positions in your {len(held)} cards, by quarter of {deck}"
            tallies.count(name, (position, quarter[face]), grid)
