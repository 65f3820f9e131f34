"""Rules 3.6 and 3.7: a turn, and the offers before and after one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...agenda import Effect, nothing
from ...cards import Seat
from ...errors import IllegalMove
from ...events import Tone, who
from ...moves import Choice, Move
from .healing import heals, plan_heal
from .hidden import Mixing, Palming, Unveiling
from .leaving import withdraw
from .majors import Major
from .moves import END, PASS, WITHDRAW, Attack, Heal, Lay, Lift
from .raid import Decision, Phase, Question, Raid
from .skirmish import attacks, plan_attack

MAX_ACTIONS: Final = 30  # Wizards and Healers could otherwise pass cards back and forth for ever.


@dataclass(frozen=True, slots=True)
class Turn(Phase):
    """A turn begins, or goes on after this many attacks and heals."""

    seat: Seat
    actions: int = 0

    def enter(self, raid: Raid) -> None:
        if not raid.present(self.seat):
            return
        if raid.turn != self.seat:
            raid.turn, raid.returned = self.seat, frozenset()
            raid.tell("{}'s turn.", who(self.seat), tone=Tone.HEADING)
        if self.actions == MAX_ACTIONS:
            raid.tell("{}'s turn ends after {} attacks and heals.", who(self.seat), MAX_ACTIONS)
            return
        raid.then(Acting(self.seat, self.actions))
        if raid.post and _may(raid, self.seat, Major.MAGICIAN):
            raid.then(Palming(self.seat))


@dataclass(frozen=True, slots=True)
class Acting(Decision):
    actions: int
    question = Question.TURN
    may_resign = True
    expected = "Now you attack, heal or end your turn (rule 3.6)."

    def default(self, raid: Raid) -> Move:
        return END

    def choices(self, raid: Raid) -> list[Choice]:
        seat = self.seat
        choices = [*attacks(raid, seat), *heals(raid, seat), *_sleights(raid, seat), END]
        return [*choices, WITHDRAW] if _may_withdraw(raid, seat) else choices

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        seat = self.seat
        if isinstance(move, Attack):
            onward = Turn(seat, self.actions + 1)
            return _before(raid, plan_attack(raid, seat, move), *_withdrawals(raid, seat), onward)
        if isinstance(move, Heal):
            return _before(raid, plan_heal(raid, seat, move), Turn(seat, self.actions + 1))
        if move == END:
            return lambda: raid.tell("{} ends their turn.", who(seat), tone=Tone.ASIDE)
        if move == WITHDRAW:
            if not _may_withdraw(raid, seat):
                raise IllegalMove(
                    "Withdrawing needs an empty hand and three or more in the round (rule 3.7)."
                )
            return lambda: withdraw(raid, seat)
        if isinstance(move, Lay | Lift):
            return _before(raid, _plan_sleight(raid, seat, move), Turn(seat, self.actions))
        return None


@dataclass(frozen=True, slots=True)
class Withdrawing(Decision):
    """The offer to one who began another's Skirmish with cards."""

    question = Question.WITHDRAWAL
    may_resign = True
    expected = "Now you withdraw from the round, or pass to stay in it (rule 3.7)."

    def asked(self, raid: Raid) -> bool:
        return _may_withdraw(raid, self.seat)

    def choices(self, raid: Raid) -> list[Choice]:
        return [PASS, WITHDRAW]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == WITHDRAW:
            return lambda: withdraw(raid, self.seat)
        return nothing if move == PASS else None


@dataclass(frozen=True, slots=True)
class Offering(Decision):
    """The Magician's and the Hermit's offer before the first turn."""

    question = Question.OFFER
    may_resign = True
    expected = "Now you lay or lift an Ambush, or pass (section 7)."

    def asked(self, raid: Raid) -> bool:
        return _may(raid, self.seat, Major.MAGICIAN) or _may(raid, self.seat, Major.HERMIT)

    def choices(self, raid: Raid) -> list[Choice]:
        return [PASS, *_sleights(raid, self.seat)]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if isinstance(move, Lay | Lift):
            return _before(raid, _plan_sleight(raid, self.seat, move), self)
        return nothing if move == PASS else None


def _before(raid: Raid, effect: Effect, *phases: Phase) -> Effect:
    """`effect`, with all that it sets off, and afterwards `phases`."""

    def both() -> None:
        raid.then(*phases)
        effect()

    return both


def _withdrawals(raid: Raid, attacker: Seat) -> list[Withdrawing]:
    if len(raid.in_round) <= 2:
        return []
    return [Withdrawing(seat) for seat in raid.in_order() if seat != attacker and raid.hands[seat]]


def _may_withdraw(raid: Raid, seat: Seat) -> bool:
    return not raid.hands[seat] and len(raid.in_round) > 2


def _may(raid: Raid, seat: Seat, major: Major) -> bool:
    source = raid.hands if major is Major.MAGICIAN else raid.ambushes
    return major in raid.majors(seat) and (seat, major) not in raid.used and bool(source[seat])


def _sleights(raid: Raid, seat: Seat) -> list[Choice]:
    if not raid.post:
        return []
    lays = raid.hands[seat] if _may(raid, seat, Major.MAGICIAN) else []
    lifts = raid.ambushes[seat] if _may(raid, seat, Major.HERMIT) else []
    return list(dict.fromkeys([*map(Lay, raid.faces(lays)), *map(Lift, raid.faces(lifts))]))


def _plan_sleight(raid: Raid, seat: Seat, move: Lay | Lift) -> Effect:
    hand, ambush = raid.hands[seat], raid.ambushes[seat]
    laying = isinstance(move, Lay)
    major, source, goal = (Major.MAGICIAN, hand, ambush) if laying else (Major.HERMIT, ambush, hand)
    if major not in raid.majors(seat) or (seat, major) in raid.used:
        raise IllegalMove(f"That needs the {major.label}, and only once a round (section 7).")
    [card] = raid.find(source, [move.card], "in your hand" if laying else "in your Ambush")

    def shift() -> None:
        source.remove(card)
        goal.append(card)
        raid.used |= {(seat, major)}
        if laying:
            raid.tell("{} lays a further Ambush.", who(seat))
            raid.then(Unveiling())
        else:
            raid.tell("{} lifts an Ambush into their hand.", who(seat))
            raid.newcomers = frozenset({card})
            raid.then(Mixing())

    return shift
