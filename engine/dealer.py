"""Simulations and searches deal from a seed, with no cryptography."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Final

from .cards import Card, Face
from .contract import State
from .steps import Deal, Decide, Mix, Over, Roll, Shuffle

_NEEDS_NO_DEALER: Final = (Decide, Over)


class SeededDealer:
    """This dealer draws all its chance from `random`, so the same seed deals the same game.

    The state that it serves knows every face, so give a bot only a view of it. Shuffling cards that
    the state does not know raises `LookupError`.
    """

    def __init__(self, random: Random) -> None:
        self._random = random

    def run(self, state: State) -> Decide | Over:
        """Serve steps until a seat must decide or the game is over, and return that step."""
        while not isinstance(state.step, _NEEDS_NO_DEALER):
            self.serve(state)
        return state.step

    def serve(self, state: State) -> None:
        """Serve the state's present step, which must be neither `Decide` nor `Over`."""
        faces: dict[Card, Face] = {}
        rolls: list[int] = []
        match state.step:
            case Deal(piles):
                faces = dict(enumerate(chain(*map(self._shuffled, piles))))
            case Shuffle(cards):
                faces = self._reordered(state, cards)
            case Mix(groups):
                for _, cards in groups:
                    faces |= self._reordered(state, cards)
            case Roll(bounds):
                rolls = [self._random.randrange(bound) for bound in bounds]
        state.serve(faces, rolls)

    def _shuffled(self, faces: Sequence[Face]) -> list[Face]:
        return self._random.sample(faces, len(faces))

    def _reordered(self, state: State, cards: Sequence[Card]) -> dict[Card, Face]:
        faces = self._shuffled([state.cards.face(card) for card in cards])
        return dict(zip(cards, faces, strict=True))
