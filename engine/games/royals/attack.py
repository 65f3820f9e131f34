"""Rules 5 and 7: declaring an attack, blocking, sending the unblocked, and the fights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ...agenda import Effect, nothing
from ...cards import EVERYONE, Seat
from ...errors import IllegalMove
from ...events import Tone, Who
from ...moves import Choice, Move
from ...steps import Show, Step
from .cards import Kind
from .moves import PASS, Attack, Block, Send
from .responses import Supporting
from .units import fate
from .war import Decision, Fight, Phase, Question, War


def attacks(war: War) -> list[Attack]:
    """Each way for one more unit to join the attack."""
    side, foes = war.sides[war.turn], war.opponents(war.turn)
    return [
        Attack(name, foe if len(foes) > 1 else None)
        for name, unit in zip(side.unit_names(), side.units, strict=True)
        if unit.may_attack
        for foe in foes
    ]


def plan_attack(war: War, move: Attack, afterwards: Phase | None = None) -> Effect:
    """The first attacker of a turn is given the phase to return to when the fights are over."""
    seat, side = war.turn, war.sides[war.turn]
    place, foes = side.find_unit(move.unit), war.opponents(seat)
    unit = side.units[place]
    if unit.kind is Kind.TOWER:
        raise IllegalMove("A tower never attacks (rule 4).")
    if not unit.may_attack:
        why = "is tapped" if unit.tapped else "arrived in this turn, and is no assassin"
        raise IllegalMove(f"{move.unit} {why}, so it cannot attack (rule 5).")
    foe = foes[0] if move.foe is None and len(foes) == 1 else move.foe
    if foe is None or foe not in foes:
        raise IllegalMove(
            f"Name an opponent's seat, as in '{Attack(move.unit, foes[0])}' (rule 5)."
        )

    def attack() -> None:
        side.units[place] = replace(unit, tapped=True)
        war.fights += (Fight(place, foe),)
        war.attacked = True
        tone = Tone.FIGHT if afterwards else Tone.PLAIN
        war.tell("{} attacks {} with {}.", Who(seat), Who(foe), (unit.face,), tone=tone)
        if afterwards:
            blocks = map(Blocking, foes)
            war.then(*blocks, Sending(seat), Supporting(foes[0]), Fighting(), afterwards)
        war.then(Declaring(seat))

    return attack


@dataclass(frozen=True, slots=True)
class Declaring(Decision):
    question: ClassVar = Question.ATTACK
    expected: ClassVar = "Add a unit to the attack, or 'pass' to attack with these (rule 5)."

    def asked(self, war: War) -> bool:
        return any(unit.may_attack for unit in war.sides[self.seat].units)

    def choices(self, war: War) -> list[Choice]:
        return [*attacks(war), PASS]

    def plan(self, war: War, move: Move) -> Effect | None:
        if isinstance(move, Attack):
            return plan_attack(war, move)
        return nothing if move == PASS else None


@dataclass(frozen=True, slots=True)
class Blocking(Decision):
    question: ClassVar = Question.BLOCK
    expected: ClassVar = "Block an attacker, or 'pass' to block no more (rule 5)."

    def asked(self, war: War) -> bool:
        return any(fight.foe == self.seat for fight, _ in openings(war, tapped=False))

    def choices(self, war: War) -> list[Choice]:
        attackers, own = war.sides[war.turn].unit_names(), war.sides[self.seat].unit_names()
        blocks = (
            Block(attackers[fight.attacker], own[place])
            for fight, place in openings(war, tapped=False)
            if fight.foe == self.seat
        )
        return [*blocks, PASS]

    def plan(self, war: War, move: Move) -> Effect | None:
        if not isinstance(move, Block):
            return nothing if move == PASS else None
        fight = Fight(war.sides[war.turn].find_unit(move.attacker, "The attacker has"), self.seat)
        place = war.sides[self.seat].find_unit(move.blocker)
        if fight not in war.fights:
            raise IllegalMove(f"{move.attacker} is not attacking you, or is blocked (rule 5).")
        if (fight, place) not in openings(war, tapped=False):
            raise IllegalMove(f"{move.blocker} is tapped, or is blocking already (rule 5).")

        def block() -> None:
            _engage(war, fight, place)
            faces = (move.attacker.face,), (move.blocker.face,)
            war.tell("{} blocks {} with {}.", Who(self.seat), *faces)
            war.then(self)

        return block


@dataclass(frozen=True, slots=True)
class Sending(Decision):
    question: ClassVar = Question.SEND
    expected: ClassVar = "Send an attacker at a tapped unit, or 'pass' to strike the deck (rule 5)."

    def asked(self, war: War) -> bool:
        return bool(openings(war, tapped=True))

    def choices(self, war: War) -> list[Choice]:
        names = [side.unit_names() for side in war.sides]
        sends = (
            Send(names[self.seat][fight.attacker], names[fight.foe][place])
            for fight, place in openings(war, tapped=True)
        )
        return [*sends, PASS]

    def plan(self, war: War, move: Move) -> Effect | None:
        if not isinstance(move, Send):
            return nothing if move == PASS else None
        attacker = war.sides[self.seat].find_unit(move.attacker)
        fight = next((fight for fight in war.fights if fight.attacker == attacker), None)
        if fight is None or fight.defender is not None:
            raise IllegalMove(f"{move.attacker} is not attacking, or has a fight already (rule 5).")
        place = war.sides[fight.foe].find_unit(move.target, "The player whom it attacks has")
        if (fight, place) not in openings(war, tapped=True):
            raise IllegalMove(f"{move.target} is untapped, or has a fight already (rule 5).")

        def send() -> None:
            _engage(war, fight, place)
            faces = (move.attacker.face,), (move.target.face,)
            war.tell("{} sends {} at the tapped {}.", Who(self.seat), *faces)
            war.then(self)

        return send


class Fighting(Phase):
    """All fights happen together."""

    def enter(self, war: War) -> None:
        attackers = war.sides[war.turn].units
        fallen: list[tuple[Seat, int]] = []
        hits = dict.fromkeys(war.opponents(war.turn), 0)
        for fight in war.fights:
            attacker = attackers[fight.attacker]
            if fight.defender is None:
                hits[fight.foe] += attacker.armed
                continue
            defender = war.sides[fight.foe].units[fight.defender]
            outcome = fate(attacker, defender)
            fallen += [(war.turn, fight.attacker)] * outcome.attacker_falls
            fallen += [(fight.foe, fight.defender)] * outcome.defender_falls
            if not any(outcome):
                war.tell("{} and {} both stand.", (attacker.face,), (defender.face,))
        for seat, place in fallen:
            war.tell("{}'s {} falls.", Who(seat), (war.sides[seat].units[place].face,))
        for seat, place in sorted(fallen, reverse=True):
            war.sides[seat].bury(place)
        war.fights = ()
        war.then(*(Discarding(foe, count) for foe, count in hits.items() if count))


@dataclass(frozen=True, slots=True)
class Discarding(Phase):
    seat: Seat
    count: int

    def enter(self, war: War) -> Step | None:
        cards = tuple(war.sides[self.seat].deck[: self.count])
        return Show(((EVERYONE, cards),)) if cards else None

    def resume(self, war: War, rolls: Sequence[int]) -> None:
        side = war.sides[self.seat]
        faces = tuple(map(war.cards.face, side.deck[: self.count]))
        del side.deck[: self.count]
        side.graveyard += faces
        war.tell("{} is hit, and discards {}.", Who(self.seat), faces)
        if not side.deck:
            war.tell("{}'s deck has run out: the game ends with this turn.", Who(self.seat))


def openings(war: War, *, tapped: bool) -> list[tuple[Fight, int]]:
    """Each attacker without a fight, with each such unit of its foe that has none either."""
    busy = {(fight.foe, fight.defender) for fight in war.fights}
    return [
        (fight, place)
        for fight in war.fights
        if fight.defender is None
        for place, unit in enumerate(war.sides[fight.foe].units)
        if unit.tapped == tapped and (fight.foe, place) not in busy
    ]


def _engage(war: War, fight: Fight, defender: int) -> None:
    engaged = replace(fight, defender=defender)
    war.fights = tuple(engaged if each == fight else each for each in war.fights)
