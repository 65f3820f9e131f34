from itertools import pairwise
from random import Random

import pytest
from pokerkit import StandardHighHand

from dragonraid.engine.games.dragon_raid.cards import DRAGON, VALUE
from dragonraid.engine.games.dragon_raid.poker import best_hand

SUITED = [face for face in VALUE if face != DRAGON]


def test_hands_without_dragons_rank_as_pokerkit_ranks_them():
    random = Random(1)
    # Narrow decks make the rare hands common.
    decks = [SUITED, SUITED[:26], [face for face in SUITED if VALUE[face] in (2, 3, 4, 5, 6, 14)]]
    hands = [random.sample(deck, random.randint(5, 8)) for deck in decks for _ in range(150)]
    theirs = [StandardHighHand.from_game("".join(hand).replace("10", "T")) for hand in hands]
    ranked = sorted(zip(map(best_hand, hands), theirs, strict=True), key=lambda pair: pair[0])
    assert len({ours.category for ours, _ in ranked}) == 9
    for (low, their_low), (high, their_high) in pairwise(ranked):
        assert their_low == their_high if low == high else their_low < their_high


def test_a_dragon_is_the_best_card_that_it_could_be():
    random = Random(2)
    for _ in range(60):
        cards = random.sample(SUITED[: random.choice([26, 52])], random.randint(2, 6))
        assert best_hand([*cards, DRAGON]) == max(best_hand([*cards, face]) for face in SUITED)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("9d 9h 9c Dr Dr", "five of a kind"),
        ("Ad 2d 3d 4d Dr", "straight flush"),
        ("Qd Kh Ac 2s 3s", "high card"),
        ("7d 7d", "pair"),
        ("", "high card"),
    ],
)
def test_hands_that_ordinary_poker_lacks(cards, name):
    assert best_hand(cards.split()).name == name
