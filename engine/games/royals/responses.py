"""Rules 6 and 8: the rounds in which players add supports or play jokers, until all have passed."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...agenda import Effect
from ...errors import IllegalMove
from ...events import Who
from ...moves import Choice, Move
from ...steps import Decide, Step
from .cards import Kind
from .moves import PASS, Support
from .paying import funds
from .tide import Duel
from .war import Decision, Question, War


@dataclass(frozen=True, slots=True)
class Response(Decision):
    passes: int = 0
    """How many in a row have passed."""

    def enter(self, war: War) -> Step | None:
        if self.passes < len(war.playing()):
            if self.asked(war):
                return Decide(self.seat)
            self._hand_on(war, self.passes + 1)
        return None

    def asked(self, war: War) -> bool:
        return war.sides[self.seat].may_hold_joker

    def after_joker(self) -> Self:
        return replace(self, passes=0)

    def choices(self, war: War) -> list[Choice]:
        return [PASS]

    def plan(self, war: War, move: Move) -> Effect | None:
        return (lambda: self._hand_on(war, self.passes + 1)) if move == PASS else None

    def _hand_on(self, war: War, passes: int) -> None:
        war.then(type(self)(war.opponents(self.seat)[0], passes))


@dataclass(frozen=True, slots=True)
class LastWord(Response):
    question: ClassVar = Question.TURN_END
    expected: ClassVar = "The turn is ending: play a joker, or 'pass' (rule 8)."


@dataclass(frozen=True, slots=True)
class Supporting(Response):
    question: ClassVar = Question.SUPPORT
    expected: ClassVar = "Support a fighting unit, play a joker, or 'pass' (rule 6)."

    def asked(self, war: War) -> bool:
        side = war.sides[self.seat]
        if side.may_hold_joker:
            return True
        fighting = any(duel.own.kind is not Kind.ASSASSIN for duel in self._duels(war).values())
        return fighting and bool(side.hand or side.seen) and funds(side.resources) > 0

    def choices(self, war: War) -> list[Choice]:
        side, held = war.sides[self.seat], war.held(self.seat)
        names = side.unit_names()
        supports = (
            Support(names[place], cards)
            for place, duel in self._duels(war).items()
            for cards in duel.ways(held, war.options.tide, funds(side.resources))
            if war.can_afford(self.seat, cards)
        )
        return [PASS, *supports]

    def plan(self, war: War, move: Move) -> Effect | None:
        if not isinstance(move, Support):
            return Response.plan(self, war, move)
        side = war.sides[self.seat]
        place = side.find_unit(move.unit)
        duel = self._duels(war).get(place)
        if duel is None:
            raise IllegalMove(f"{move.unit} is not fighting a unit (rule 6).")
        if objection := duel.objection(move.cards, war.options.tide):
            raise IllegalMove(f"{objection} (rule 6).")
        buy = war.plan_purchase(self.seat, move.cards, move.paying)

        def support() -> None:
            side.units[place] = duel.own.supported(move.cards)
            parts = Who(self.seat), (move.unit.face,), move.cards, buy()
            war.tell("{} supports {} with {}, tapping {}.", *parts)
            self._hand_on(war, 0)

        return support

    def _duels(self, war: War) -> dict[int, Duel]:
        """By the place of this seat's unit."""
        duels = {}
        for fight in war.fights:
            if fight.defender is not None:
                attacker = war.sides[war.turn].units[fight.attacker]
                defender = war.sides[fight.foe].units[fight.defender]
                if self.seat == war.turn:
                    duels[fight.attacker] = Duel(attacker, defender, attacking=True)
                elif self.seat == fight.foe:
                    duels[fight.defender] = Duel(defender, attacker, attacking=False)
        return duels
