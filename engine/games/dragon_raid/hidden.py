"""Keeping hidden cards hidden, and checking what was claimed of them when they are opened."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...cards import EVERYONE, Card, Seat
from ...events import FalseClaim, who
from ...steps import Mix, Show, Step
from .ending import forfeit
from .majors import MAJORS, Major
from .table import Phase, RaidTable


@dataclass(frozen=True, slots=True)
class Mixing(Phase):
    """Hands with both old and new cards are reordered, so that nobody can tell them apart."""

    def enter(self, table: RaidTable) -> Step | None:
        if not table.newcomers:
            return None
        groups = [
            (seat, cards)
            for seat in table.in_order()
            for cards in _by_back(table, table.hidden(table.hands[seat]))
            if not table.newcomers.isdisjoint(cards) and not table.newcomers.issuperset(cards)
        ]
        if groups:
            return Mix(tuple(groups))
        self.resume(table, ())
        return None

    def resume(self, table: RaidTable, rolls: Sequence[int]) -> None:
        table.newcomers = frozenset()


@dataclass(frozen=True, slots=True)
class Palming(Phase):
    """A hand with cards that the table has seen is mixed whole, before the Magician lays one."""

    seat: Seat

    def enter(self, table: RaidTable) -> Step | None:
        groups = [
            (self.seat, cards)
            for cards in _by_back(table, table.hands[self.seat])
            if len(cards) > 1 and table.hidden(cards) != cards
        ]
        return Mix(tuple(groups)) if groups else None


@dataclass(frozen=True, slots=True)
class TurningUp(Phase):
    """These cards, if they are still in a hand or an Ambush, are shown to everyone."""

    cards: tuple[Card, ...]

    def enter(self, table: RaidTable) -> Step | None:
        cards = table.hidden(card for _, card in self._held(table))
        if cards:
            return Show(((EVERYONE, cards),))
        self.resume(table, ())  # A Show that a forfeit cut short may have turned them all up.
        return None

    def resume(self, table: RaidTable, rolls: Sequence[int]) -> None:
        liars = {seat: card for seat, card in self._held(table) if table.cards.face(card) in MAJORS}
        for seat, card in liars.items():
            table.tell("{} kept back {}.", who(seat), table.faces([card]))
            if table.events is not None:
                table.events.append(FalseClaim(seat, "claimed to hold no Major, and held one"))
        if liars:
            forfeit(table, list(liars))

    def _held(self, table: RaidTable) -> list[tuple[Seat, Card]]:
        return [
            (seat, card)
            for seat in table.in_order()
            for card in table.hands[seat] + table.ambushes[seat]
            if card in self.cards
        ]


@dataclass(frozen=True, slots=True)
class Unveiling(Phase):
    """The Ambushes that the High Priestess binds are turned up."""

    def enter(self, table: RaidTable) -> None:
        if not table.post:
            return
        in_skirmish = table.clash is not None and Major.HIGH_PRIESTESS in table.clash.majors
        cards = tuple(
            card
            for seat in table.in_order()
            if in_skirmish or Major.HIGH_PRIESTESS in table.majors(seat)
            for card in table.ambushes[seat]
        )
        if cards:
            table.then(TurningUp(cards))


def _by_back(table: RaidTable, cards: Iterable[Card]) -> list[tuple[Card, ...]]:
    groups: dict[int, list[Card]] = {}
    for card in cards:
        groups.setdefault(table.backs[card], []).append(card)
    return [tuple(group) for group in groups.values()]
