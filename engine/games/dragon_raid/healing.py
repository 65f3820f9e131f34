"""Section 6: healing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from ...agenda import Effect, nothing
from ...cards import Card, Seat
from ...errors import IllegalMove
from ...events import count, who
from ...moves import Choice, Move, Span, least
from .cards import CLASS, VALUE, Class
from .forces import Band, bands, can_heal, castings, check_guises, remembered
from .majors import Major, soldier_worth
from .moves import DONE, Heal, Hero, Take
from .picking import Spending
from .raid import Phase, Question, Raid

_HEALERS: Final = frozenset(face for face, kind in CLASS.items() if kind is Class.HEALER)

_Price = tuple[Card, int, int]
"""A card, the budget that taking it needs, and its fee in Soldiers."""


def heals(raid: Raid, seat: Seat) -> list[Span]:
    ways = _ways_to_heal(raid, seat) if raid.fields[seat] else []
    prices = _prices(raid, seat) if ways else []
    return [
        Span(low, high, partial(Heal, way.heroes, way.from_ambush))
        for way in ways
        for low, high in _useful_soldiers(raid, seat, way.heroes, prices)
    ]


def _ways_to_heal(raid: Raid, seat: Seat) -> list[Heal]:
    """The heals without Soldiers, whether or not they could take anything."""
    majors, faces = raid.majors(seat), raid.faces(raid.hands[seat])
    ways: list[Heal] = []
    if not _HEALERS.isdisjoint(faces) or Major.HIEROPHANT in majors:
        ways = [heal for band in bands(faces) for heal in _heals_with(band, majors)]
    if Major.HANGED_MAN in majors:
        ambush = dict.fromkeys(raid.faces(raid.ambushes[seat]))
        ways += (Heal((Hero(face),), from_ambush=True) for face in ambush)
    return ways


@remembered
def _heals_with(band: Band, majors: frozenset[Major]) -> tuple[Heal, ...]:
    return tuple(map(Heal, filter(can_heal, castings(band, majors & {Major.HIEROPHANT}))))


def plan_heal(raid: Raid, seat: Seat, move: Heal) -> Effect:
    zone = (raid.ambushes if move.from_ambush else raid.hands)[seat]
    where = "in your Ambush" if move.from_ambush else "in your hand"
    _check_healers(move, raid.majors(seat))
    cards = raid.find(zone, (hero.face for hero in move.heroes), where)
    if not 0 <= move.soldiers <= raid.army(seat):
        raise IllegalMove(f"Your Army has only {count(raid.army(seat), 'Soldier')} (rule 6.1).")
    useful = _useful_soldiers(raid, seat, move.heroes, _prices(raid, seat))
    if not any(low <= move.soldiers <= high for low, high in useful):
        raise IllegalMove("That heal could take nothing from your Battlefield (rule 6.2).")

    def heal() -> None:
        added = f" and {count(move.soldiers, 'Soldier')}" if move.soldiers else ""
        raid.tell("{} heals with {}{}.", who(seat), tuple(map(str, move.heroes)), added)
        raid.play_from(zone, cards)
        raid.healing = tuple(cards)
        raid.pay_battle(seat, move.soldiers)
        healers = frozenset(
            card
            for card, hero in zip(cards, move.heroes, strict=True)
            if move.from_ambush or hero.kind is Class.HEALER
        )
        raid.then(
            Taking(seat, _budget(move.heroes, move.soldiers, raid.majors(seat))),
            Resting(seat, healers),
        )

    return heal


@dataclass(frozen=True, slots=True)
class Taking(Spending):
    first: bool = True
    question = Question.TAKE
    expected = "Now you take a card back from your Battlefield (rule 6.2)."

    def asked(self, raid: Raid) -> bool:
        return self.budget > 0 and bool(self._takable(raid))

    def default(self, raid: Raid) -> Move:
        return least(self.choices(raid)[0]) if self.first else DONE

    def choices(self, raid: Raid) -> list[Choice]:
        picks = self.field_picks(raid, self.seat, self._takable(raid))
        return [*map(Take, picks), *([] if self.first else [DONE])]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == DONE:
            if self.first:
                raise IllegalMove("A heal must take at least one card (rule 6.2).")
            return nothing
        if not isinstance(move, Take):
            return None
        if VALUE.get(move.pick, 0) > self.budget:
            refusal = f"This heal has only {self.budget} left (rule 6.2)."
        elif Major.EMPRESS in raid.majors(self.seat):
            refusal = "Your Army cannot pay the Empress for that card (section 7)."
        else:
            refusal = "A Healer, or a card that has healed as one, cannot be taken (rule 6.3)."
        cards = self._takable(raid)
        if not raid.face_down(self.seat):
            cards.sort(key=partial(_barred, raid))
        return self.plan_field_pick(raid, self.seat, cards, move.pick, refusal)

    def got(self, raid: Raid, target: Seat, card: Card) -> None:
        fee = raid.value(card) if _barred(raid, card) else 0
        raid.pay_battle(self.seat, fee)
        raid.take_from_field(self.seat, card)
        raid.hands[self.seat].append(card)
        paid = f" for {count(fee, 'Soldier')}" if fee else ""
        raid.tell("{} takes back {}{}.", who(self.seat), raid.faces([card]), paid)
        raid.then(Taking(self.seat, self.budget - raid.value(card), first=False))

    def _takable(self, raid: Raid) -> list[Card]:
        return [
            card
            for card, needed, fee in _prices(raid, self.seat)
            if needed <= self.budget and fee <= raid.army(self.seat)
        ]


@dataclass(frozen=True, slots=True)
class Resting(Phase):
    """6.4: the cards that healed go to the Battlefield."""

    seat: Seat
    healers: frozenset[Card]

    def enter(self, raid: Raid) -> None:
        raid.fields[self.seat] += raid.healing
        raid.spent |= self.healers
        raid.healing = ()


def _check_healers(move: Heal, majors: frozenset[Major]) -> None:
    if not move.from_ambush:
        check_guises(move.heroes, majors)
        if not can_heal(move.heroes):
            raise IllegalMove("A heal is one or two Healers, who may ride a Dragon (rule 6.1).")
    elif Major.HANGED_MAN not in majors:
        raise IllegalMove("An Ambush heals only under the Hanged Man (section 7).")
    elif len(move.heroes) != 1 or move.heroes[0].guise:
        raise IllegalMove("An Ambush heals alone, and is written without a class (section 9).")


def _barred(raid: Raid, card: Card) -> bool:
    return card in raid.spent or raid.cards.face(card) in _HEALERS


def _prices(raid: Raid, seat: Seat) -> list[_Price]:
    """Each card that a heal could take."""
    empress, blind = Major.EMPRESS in raid.majors(seat), raid.face_down(seat)
    prices = []
    for card in raid.fields[seat]:
        if not (barred := _barred(raid, card)) or empress:
            value = raid.value(card)
            prices.append((card, 1 if blind else value, value if barred else 0))
    return prices


def _budget(heroes: Sequence[Hero], soldiers: int, majors: frozenset[Major]) -> int:
    return 2 * (sum([VALUE[hero.face] for hero in heroes]) + soldiers * soldier_worth(majors))


def _useful_soldiers(
    raid: Raid, seat: Seat, heroes: Sequence[Hero], prices: list[_Price]
) -> list[tuple[int, int]]:
    """The ranges of Soldiers with which this heal could take something."""
    majors, army = raid.majors(seat), raid.army(seat)
    base, each = _budget(heroes, 0, majors), _budget((), 1, majors)
    ranges = {(max(0, -((base - needed) // each)), army - fee) for _, needed, fee in prices}
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if low > high:
            continue
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return merged
