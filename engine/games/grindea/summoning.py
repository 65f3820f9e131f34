"""Rule 5.1: showing a character, and laying loot face down beneath it one card at a time.

A copy that knows the loot refuses too little. One that does not takes it as a claim.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from ...agenda import Effect as Plan
from ...cards import Card, Face, Seat
from ...errors import IllegalMove
from ...events import Who, count
from ...moves import Move
from .cards import Character, Loot
from .combat import Fighter, buff_of, price
from .duel import Decision, Duel, Question
from .moves import DONE, SLOTS, Lay, Spot, Summon


def summons(duel: Duel, seat: Seat) -> list[Summon]:
    party, card_set = duel.parties[seat], duel.card_set
    if _free_slot(duel, seat) is None:
        return []
    hand = duel.faces(duel.hands[seat])
    funds = sum(map(card_set.value, hand))
    return [
        Summon(face)
        for face in card_set.only(Character, hand)
        if price(card_set.character(face), buff_of(party)) <= funds
    ]


def plan_summon(duel: Duel, seat: Seat, name: Face) -> Plan:
    hand = duel.hands[seat]
    card = duel.find(hand, name, "hand")
    character = duel.card_set.designs[duel.cards.face(card)]
    if not isinstance(character, Character):
        raise IllegalMove(f"Only a character is summoned, and {character.name} is not (rule 5.1).")
    if (spot := _free_slot(duel, seat)) is None:
        raise IllegalMove("All three of your slots are taken (rule 5.1).")
    fighter = Fighter.summoned(card, character, buff_of(duel.parties[seat]))
    funds = _value(duel, (other for other in hand if other != card))
    if funds is not None and funds < fighter.price:
        raise IllegalMove(
            f"{fighter.name} needs loot of value {fighter.price}, "
            f"and your hand has {funds} (rule 5.1)."
        )

    def summon() -> None:
        duel.play_from_hand(seat, card)
        duel.parties[seat][spot] = fighter
        duel.then(Laying(seat, spot))

    return summon


@dataclass(frozen=True, slots=True)
class Laying(Decision):
    """Only its player can tell when the loot is enough, so it lasts until they say `done`."""

    spot: Spot

    question = Question.LAY
    may_resign = False  # A drop that is half laid would be judged a false claim.
    expected = "Lay loot beneath the character that you are summoning, then say 'done' (rule 5.1)."

    def choices(self, duel: Duel) -> list[Move]:
        loot = duel.card_set.only(Loot, duel.known(duel.hands[self.seat]))
        lays: list[Move] = [*map(Lay, sorted(loot, key=duel.card_set.value))]
        return lays if self._shortfall(duel) else [DONE, *lays]

    def plan(self, duel: Duel, move: Move) -> Plan | None:
        if move == DONE:
            if short := self._shortfall(duel):
                raise IllegalMove(f"The loot laid is {short} short of the level (rule 5.1).")
            return partial(self._finish, duel)
        if not isinstance(move, Lay):
            return None
        card = duel.find(duel.hands[self.seat], move.card, "hand")
        if _value(duel, [card]) == 0:
            raise IllegalMove(f"Only loot is laid, and {duel.cards.face(card)} is not (rule 5.1).")
        return partial(self._lay, duel, card)

    def _shortfall(self, duel: Duel) -> int:
        fighter = duel.parties[self.seat][self.spot]
        laid = _value(duel, fighter.drop)
        return 0 if laid is None else max(0, fighter.price - laid)

    def _lay(self, duel: Duel, card: Card) -> None:
        party = duel.parties[self.seat]
        duel.hands[self.seat].remove(card)
        party[self.spot] = replace(party[self.spot], drop=(*party[self.spot].drop, card))
        duel.then(self)

    def _finish(self, duel: Duel) -> None:
        fighter = duel.parties[self.seat][self.spot]
        laid = count(len(fighter.drop), "loot card")
        duel.tell("{} summons {} on {}.", Who(self.seat), (fighter.name,), laid)


def _free_slot(duel: Duel, seat: Seat) -> Spot | None:
    return next((spot for spot in SLOTS if spot not in duel.parties[seat]), None)


def _value(duel: Duel, cards: Iterable[Card]) -> int | None:
    """That of the loot among these cards, or None if this copy does not know them all."""
    total = 0
    for face in duel.known(cards):
        if face is None:
            return None
        total += duel.card_set.value(face)
    return total
