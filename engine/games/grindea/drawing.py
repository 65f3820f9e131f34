"""Drawing cards, so that nobody learns which cards of a hand are new."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...cards import Seat
from ...steps import Mix, Show, Step
from .duel import Duel, Phase


@dataclass(frozen=True, slots=True)
class Drawing(Phase):
    """A seat draws this many cards, or as many as it has."""

    seat: Seat
    count: int

    def enter(self, duel: Duel) -> Step | None:
        cards = tuple(duel.decks[self.seat][: self.count])
        return Show(((self.seat, cards),)) if cards else None

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        hand, deck = duel.hands[self.seat], duel.decks[self.seat]
        if hand:
            duel.then(Mixing(self.seat))
        hand += deck[: self.count]
        del deck[: self.count]


@dataclass(frozen=True, slots=True)
class Mixing(Phase):
    seat: Seat

    def enter(self, duel: Duel) -> Step:
        return Mix(((self.seat, tuple(duel.hands[self.seat])),))
