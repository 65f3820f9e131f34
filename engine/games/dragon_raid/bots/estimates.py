"""The `basic` bot estimates from its view who is ahead, and what a Skirmish is worth."""

from collections.abc import Iterable
from typing import Final

from ....cards import Face, Seat
from ..abilities import Burning, Capturing, Stealing, Striking
from ..cards import VALUE
from ..poker import best_hand
from ..sides import Fate
from ..table import SeatStatus
from ..view import CardView, RaidView, SkirmishView

_UNSEEN: Final = 11  # A hidden card is worth about this once sevens and lower are exchanged.
_POKER_STEP: Final = 25  # One category of poker hand counts as this much in a sum of faces.


def worth(cards: Iterable[CardView]) -> int:
    return sum(_UNSEEN if card.face is None else VALUE.get(card.face, _UNSEEN) for card in cards)


class Estimate:
    def __init__(self, view: RaidView, seat: Seat) -> None:
        self.view = view
        self.me = view.seats[seat]

    def friendly(self, seat: Seat) -> bool:
        return self.view.seats[seat].camp == self.me.camp

    def rivals(self) -> list[Seat]:
        return [
            seat
            for seat, other in enumerate(self.view.seats)
            if other.status is SeatStatus.IN_ROUND and not self.friendly(seat)
        ]

    def standing(self, seat: Seat) -> int:
        """Estimate the tally of this seat's camp now, counting hidden cards as average."""
        camp, skirmish = self.view.seats[seat].camp, self.view.skirmish
        cards = [
            card
            for other in self.view.seats
            if other.camp == camp
            for card in other.hand + other.ambush + other.field
        ]
        if skirmish and not skirmish.decided:
            cards += (
                CardView(unit.face, "", public=True)
                for side in skirmish.sides
                for unit in side.units
                if self.view.seats[unit.owner].camp == camp
            )
        if self.view.options.scoring == "sum":
            return worth(cards)
        faces: list[Face] = [card.face for card in cards if card.face in VALUE and card.face]
        unseen = len(cards) - len(faces)
        return (best_hand(faces).category + unseen // 3) * _POKER_STEP + worth(cards) // 4

    def lead(self) -> int:
        """Estimate how far this seat is ahead of its best rival in the tally."""
        assert self.view.seat is not None
        rivals = map(self.standing, self.rivals())
        return self.standing(self.view.seat) - max(rivals, default=0)

    def value(self, skirmish: SkirmishView) -> float:
        """Estimate what this seat gains if the Skirmish ends as it stands, in tally points."""
        total = 0.0
        for side in skirmish.sides:
            for unit in side.units:
                if unit.fate in (Fate.SWEPT, Fate.EATEN):
                    total -= self._interest(unit.owner) * VALUE[unit.face]
        for ability in skirmish.abilities:
            match ability:
                case Stealing(seat, target, soldiers):
                    taken = min(soldiers, self.view.seats[target].army)
                    total += 0.7 * taken * (self._interest(seat) - self._interest(target))
                case Capturing(seat, budget, target):
                    victim = self.view.seats[target]
                    taken = min(budget + _UNSEEN // 2, worth(victim.hand + victim.field))
                    total += taken * (self._interest(seat) - self._interest(target))
                case Striking(_, target):
                    field = self.view.seats[target].field
                    total -= self._interest(target) * min((worth([c]) for c in field), default=0)
                case Burning(_, budget, losers):
                    fuel = sum(worth(self.view.seats[loser].field) for loser in losers)
                    interest = max(map(self._interest, losers), default=0)
                    total -= interest * 0.8 * max(0, min(budget, fuel))
        return total

    def _interest(self, seat: Seat) -> float:
        """Rate what another's gain is worth to this seat. One of many rivals matters less."""
        if self.friendly(seat):
            return 1
        return -1 / max(1, len({self.view.seats[rival].camp for rival in self.rivals()}))
