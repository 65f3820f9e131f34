"""Section 5: what the winning cards do."""

from __future__ import annotations

from dataclasses import dataclass

from ...agenda import Effect, nothing
from ...cards import Card, Seat
from ...errors import IllegalMove
from ...events import count, who
from ...moves import Choice, Move, least
from .cards import VALUE, Class
from .clash import ATTACK, Clash, Role, Side, Unit
from .hidden import TurningUp
from .majors import amount
from .moves import DONE, Blind, Burn, Capture
from .picking import BlindPick, Picker, Spending
from .raid import Phase, Question, Raid


def abilities(clash: Clash, leader: Side, seats: int) -> list[Ability]:
    """4.8: all that the leading side does if it wins, in order."""
    losers = clash.losers(leader, seats)
    force: list[Unit] = []
    ambushes: list[Unit] = []
    for unit in clash.units:
        if unit.side == leader:
            (ambushes if unit.role is Role.AMBUSH else force).append(unit)
    opponent = clash.defender if leader == ATTACK else clash.attacker
    phases = _abilities_of(force, [opponent], losers, clash) if force else []
    for unit in ambushes:
        phases += _abilities_of([unit], losers, losers, clash)
    return phases


def _abilities_of(
    units: list[Unit], targets: list[Seat], losers: list[Seat], clash: Clash
) -> list[Ability]:
    able: dict[Class, list[Unit]] = {}
    for unit in units:
        if unit.able:
            able.setdefault(unit.kind, []).append(unit)

    phases: list[Ability] = []
    for dragon in able.get(Class.DRAGON, ()):
        ridden = sum(clash.strength(unit) for unit in units if unit.role is dragon.role)
        beaten = sum(clash.strength(unit) for unit in clash.units if unit.side != dragon.side)
        phases.append(Burning(dragon.owner, ridden - beaten, tuple(losers)))
    for fighter in able.get(Class.FIGHTER, ()):
        phases += [Striking(fighter.owner, target) for target in targets]
    if thieves := able.get(Class.THIEF):
        phases += [Stealing(thieves[0].owner, t, _pooled(thieves, clash)) for t in targets]
    if wizards := able.get(Class.WIZARD):
        phases += [Capturing(wizards[0].owner, _pooled(wizards, clash), t) for t in targets]
    return phases


def _pooled(band: list[Unit], clash: Clash) -> int:
    return amount(band[0].kind, sum([VALUE[unit.face] for unit in band]), clash.majors)


@dataclass(frozen=True, slots=True)
class Stealing(Phase):
    """5.1: the Thief."""

    seat: Seat
    target: Seat
    soldiers: int
    in_skirmish = True

    def enter(self, raid: Raid) -> None:
        if raid.present(self.seat) and raid.present(self.target):
            taken = min(self.soldiers, raid.army(self.target))
            raid.gain(self.target, -taken)
            raid.gain(self.seat, taken)
            loot = count(taken, "Soldier")
            raid.tell("{} steals {} from {}.", who(self.seat), loot, who(self.target))


@dataclass(frozen=True, slots=True)
class Capturing(Spending):
    """5.2: the Wizard, against one target."""

    target: Seat
    first: bool = True
    question = Question.CAPTURE
    in_skirmish = True
    expected = "Now your Wizard captures a card (rule 5.2)."

    def asked(self, raid: Raid) -> bool:
        cards = raid.hands[self.target] or raid.fields[self.target]
        return bool(cards) and (self.first or self.budget > 0)

    def default(self, raid: Raid) -> Move:
        return least(self.choices(raid)[0]) if self.first else DONE

    def choices(self, raid: Raid) -> list[Choice]:
        picks = self.field_picks(raid, self.target, raid.fields[self.target])
        picks += [Blind.HAND] if raid.hands[self.target] else []
        return [*map(Capture, picks), *([] if self.first else [DONE])]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == DONE:
            if self.first:
                raise IllegalMove("A Wizard must capture at least one card (rule 5.2).")
            return nothing
        if not isinstance(move, Capture):
            return None
        if move.pick is not Blind.HAND:
            field = raid.fields[self.target]
            return self.plan_field_pick(raid, self.target, field, move.pick, self.expected)
        hand = tuple(raid.hands[self.target])
        if not hand:
            raise IllegalMove("That hand is empty (rule 5.2).")
        return lambda: raid.then(BlindPick(self, self.seat, self.target, hand))

    def got(self, raid: Raid, target: Seat, card: Card) -> None:
        raid.then(TurningUp((card,)), Seizing(self, card))


@dataclass(frozen=True, slots=True)
class Seizing(Phase):
    """A captured card, now seen by all, changes hands."""

    wizard: Capturing
    card: Card
    in_skirmish = True

    def enter(self, raid: Raid) -> None:
        seat, target, card = self.wizard.seat, self.wizard.target, self.card
        if not (raid.present(seat) and raid.present(target)):
            return
        if from_hand := card in raid.hands[target]:
            raid.hands[target].remove(card)
        else:
            raid.take_from_field(target, card)
        raid.hands[seat].append(card)
        zone = "hand" if from_hand else "Battlefield"
        raid.tell("{} captures {} from {}'s {}.", who(seat), raid.faces([card]), who(target), zone)
        raid.then(Capturing(seat, self.wizard.budget - raid.value(card), target, first=False))


@dataclass(frozen=True, slots=True)
class Striking(Phase, Picker):
    """5.3: one Fighter, against one target."""

    seat: Seat
    target: Seat
    in_skirmish = True

    def enter(self, raid: Raid) -> None:
        field = raid.fields[self.target]
        if raid.face_down(self.target):
            raid.then(BlindPick(self, self.seat, self.target, tuple(field)))
        elif field and raid.present(self.seat):
            self.got(raid, self.target, min(field, key=raid.value))

    def got(self, raid: Raid, target: Seat, card: Card) -> None:
        _destroy(raid, "{}'s Fighter strikes {} from {}'s Battlefield.", self.seat, target, card)


@dataclass(frozen=True, slots=True)
class Burning(Spending):
    """5.4: one Dragon, against all the losers."""

    losers: tuple[Seat, ...]
    question = Question.BURN
    in_skirmish = True
    expected = "Now your Dragon burns a card, or you are done (rule 5.4)."

    def asked(self, raid: Raid) -> bool:
        return self.budget > 0 and any(self._burnable(raid, seat) for seat in self.losers)

    def default(self, raid: Raid) -> Move:
        return DONE

    def choices(self, raid: Raid) -> list[Choice]:
        burns = (
            Burn(seat, pick)
            for seat in self.losers
            for pick in self.field_picks(raid, seat, self._burnable(raid, seat))
        )
        return [*burns, DONE]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == DONE:
            return nothing
        if not isinstance(move, Burn):
            return None
        if move.target not in self.losers:
            raise IllegalMove("A Dragon burns only the losers' Battlefields (rule 5.4).")
        refusal = f"Your Dragon has only {self.budget} left to burn with (rule 5.4)."
        cards = self._burnable(raid, move.target)
        return self.plan_field_pick(raid, move.target, cards, move.pick, refusal)

    def got(self, raid: Raid, target: Seat, card: Card) -> None:
        _destroy(raid, "{}'s Dragon burns {} on {}'s Battlefield.", self.seat, target, card)
        raid.then(Burning(self.seat, self.budget - raid.value(card), self.losers))

    def _burnable(self, raid: Raid, seat: Seat) -> list[Card]:
        blind = raid.face_down(seat)
        return [card for card in raid.fields[seat] if blind or raid.value(card) <= self.budget]


Ability = Stealing | Capturing | Striking | Burning


def _destroy(raid: Raid, words: str, seat: Seat, target: Seat, card: Card) -> None:
    raid.take_from_field(target, card)
    raid.discards.append(card)
    raid.tell(words, who(seat), raid.faces([card]), who(target))
