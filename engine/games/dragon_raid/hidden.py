"""Keeping hidden cards hidden, and checking what was claimed of them when they are opened."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...cards import EVERYONE, Card, Seat
from ...events import FalseClaim, who
from ...steps import Mix, Show, Step
from .leaving import forfeit
from .majors import MAJORS, Major
from .raid import Phase, Raid


@dataclass(frozen=True, slots=True)
class Mixing(Phase):
    """Hands with both old and new cards are reordered, so that nobody can tell them apart."""

    def enter(self, raid: Raid) -> Step | None:
        if not raid.newcomers:
            return None
        groups = [
            (seat, cards)
            for seat in raid.in_order()
            for cards in _by_back(raid, raid.hidden(raid.hands[seat]))
            if not raid.newcomers.isdisjoint(cards) and not raid.newcomers.issuperset(cards)
        ]
        if groups:
            return Mix(tuple(groups))
        self.resume(raid, ())
        return None

    def resume(self, raid: Raid, rolls: Sequence[int]) -> None:
        raid.newcomers = frozenset()


@dataclass(frozen=True, slots=True)
class Palming(Phase):
    """A hand with cards that the table has seen is mixed whole, before the Magician lays one."""

    seat: Seat

    def enter(self, raid: Raid) -> Step | None:
        groups = [
            (self.seat, cards)
            for cards in _by_back(raid, raid.hands[self.seat])
            if len(cards) > 1 and raid.hidden(cards) != cards
        ]
        return Mix(tuple(groups)) if groups else None


@dataclass(frozen=True, slots=True)
class TurningUp(Phase):
    """These cards, if they are still in a hand or an Ambush, are shown to everyone."""

    cards: tuple[Card, ...]

    def enter(self, raid: Raid) -> Step | None:
        cards = raid.hidden(card for _, card in self._held(raid))
        if cards:
            return Show(((EVERYONE, cards),))
        self.resume(raid, ())  # A Show that a forfeit cut short may have turned them all up.
        return None

    def resume(self, raid: Raid, rolls: Sequence[int]) -> None:
        liars = {seat: card for seat, card in self._held(raid) if raid.cards.face(card) in MAJORS}
        for seat, card in liars.items():
            raid.tell("{} kept back {}.", who(seat), raid.faces([card]))
            if raid.events is not None:
                raid.events.append(FalseClaim(seat, "claimed to hold no Major, and held one"))
        if liars:
            forfeit(raid, list(liars))

    def _held(self, raid: Raid) -> list[tuple[Seat, Card]]:
        return [
            (seat, card)
            for seat in raid.in_order()
            for card in raid.hands[seat] + raid.ambushes[seat]
            if card in self.cards
        ]


@dataclass(frozen=True, slots=True)
class Unveiling(Phase):
    """The Ambushes that the High Priestess binds are turned up."""

    def enter(self, raid: Raid) -> None:
        if not raid.post:
            return
        in_skirmish = raid.clash is not None and Major.HIGH_PRIESTESS in raid.clash.majors
        cards = tuple(
            card
            for seat in raid.in_order()
            if in_skirmish or Major.HIGH_PRIESTESS in raid.majors(seat)
            for card in raid.ambushes[seat]
        )
        if cards:
            raid.then(TurningUp(cards))


def _by_back(raid: Raid, cards: Iterable[Card]) -> list[tuple[Card, ...]]:
    groups: dict[int, list[Card]] = {}
    for card in cards:
        groups.setdefault(raid.backs[card], []).append(card)
    return [tuple(group) for group in groups.values()]
