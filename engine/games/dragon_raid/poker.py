"""With `scoring=poker`, the tally goes to the best hand of up to five cards, with Dragons wild."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import permutations
from typing import Final, NamedTuple

from ...cards import Face
from .cards import CLASS, DRAGON, SUIT_CLASSES, VALUE

_ACE: Final = 14
_RANKS: Final = range(_ACE, 1, -1)


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


class PokerHand(NamedTuple):
    """Hands compare as poker ranks them. A missing kicker loses to any kicker."""

    category: Category
    ranks: tuple[int, ...]

    @property
    def name(self) -> str:
        return self.category.name.lower().replace("_", " ")


_SETS: Final = {
    Category.FIVE_OF_A_KIND: (5,),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FULL_HOUSE: (3, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.TWO_PAIR: (2, 2),
    Category.PAIR: (2,),
    Category.HIGH_CARD: (),
}


def best_hand(faces: Iterable[Face]) -> PokerHand:
    """Return the best poker hand. A Dragon stands for any card, even one that is there already.

    >>> best_hand(["Ah", "2c", "Dr", "4s", "5s", "Kd"]).name
    'straight'
    """
    faces = list(faces)
    wild = faces.count(DRAGON)
    ranks = [VALUE[face] for face in faces if face != DRAGON]
    hands = [*_sets(Counter(ranks), wild), *_straights(Category.STRAIGHT, ranks, wild)]
    for kind in SUIT_CLASSES.values():
        suited = sorted((VALUE[face] for face in faces if CLASS[face] is kind), reverse=True)
        if len(suited) + wild >= 5:
            hands.append(PokerHand(Category.FLUSH, tuple([_ACE] * wild + suited)[:5]))
            hands += _straights(Category.STRAIGHT_FLUSH, suited, wild)
    return max(hands)


def _sets(held: Counter[int], wild: int) -> Iterator[PokerHand]:
    """Yield the best hand that is made of equal ranks, such as a pair or a full house."""
    for category, sizes in _SETS.items():
        for ranks in permutations(_RANKS, len(sizes)):
            missing = sum(max(0, n - held[rank]) for rank, n in zip(ranks, sizes, strict=True))
            if missing <= wild:
                spare = held - Counter(dict(zip(ranks, sizes, strict=True)))
                kickers = sorted(spare.elements(), reverse=True)[: 5 - sum(sizes)]
                yield PokerHand(category, (*ranks, *kickers))
                return


def _straights(category: Category, ranks: list[int], wild: int) -> Iterator[PokerHand]:
    held = {*ranks, 1} if _ACE in ranks else set(ranks)
    for top in range(_ACE, 4, -1):
        if sum(rank not in held for rank in range(top - 4, top + 1)) <= wild:
            yield PokerHand(category, (top,))
