"""Rules 6 and 8: the rounds in which players add supports or play jokers, until all have passed."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...agenda import MoveEffect
from ...errors import IllegalMove
from ...events import Who
from ...moves import Choice, Move
from ...steps import Decide, Step
from .cards import Kind
from .moves import PASS, Support
from .paying import funds
from .table import Decision, Question, RoyalsTable
from .tide import UnitDuel


@dataclass(frozen=True, slots=True)
class Response(Decision):
    passes: int = 0
    """How many in a row have passed."""

    def enter(self, table: RoyalsTable) -> Step | None:
        if self.passes < len(table.playing()):
            if self.asked(table):
                return Decide(self.seat)
            self._hand_on(table, self.passes + 1)
        return None

    def asked(self, table: RoyalsTable) -> bool:
        return table.sides[self.seat].may_hold_joker

    def after_joker(self) -> Self:
        return replace(self, passes=0)

    def choices(self, table: RoyalsTable) -> list[Choice]:
        return [PASS]

    def plan(self, table: RoyalsTable, move: Move) -> MoveEffect | None:
        return (lambda: self._hand_on(table, self.passes + 1)) if move == PASS else None

    def _hand_on(self, table: RoyalsTable, passes: int) -> None:
        table.then(type(self)(table.opponents(self.seat)[0], passes))


@dataclass(frozen=True, slots=True)
class LastWord(Response):
    question: ClassVar = Question.TURN_END
    expected: ClassVar = "The turn is ending: play a joker, or 'pass' (rule 8)."


@dataclass(frozen=True, slots=True)
class Supporting(Response):
    question: ClassVar = Question.SUPPORT
    expected: ClassVar = "Support a fighting unit, play a joker, or 'pass' (rule 6)."

    def asked(self, table: RoyalsTable) -> bool:
        side = table.sides[self.seat]
        if side.may_hold_joker:
            return True
        fighting = any(duel.own.kind is not Kind.ASSASSIN for duel in self._duels(table).values())
        return fighting and bool(side.hand or side.seen) and funds(side.resources) > 0

    def choices(self, table: RoyalsTable) -> list[Choice]:
        side, held = table.sides[self.seat], table.held(self.seat)
        names = side.unit_names()
        supports = (
            Support(names[index], cards)
            for index, duel in self._duels(table).items()
            for cards in duel.ways(held, table.options.tide, funds(side.resources))
            if table.can_afford(self.seat, cards)
        )
        return [PASS, *supports]

    def plan(self, table: RoyalsTable, move: Move) -> MoveEffect | None:
        if not isinstance(move, Support):
            return Response.plan(self, table, move)
        side = table.sides[self.seat]
        index = side.find_unit(move.unit)
        duel = self._duels(table).get(index)
        if duel is None:
            raise IllegalMove(f"{move.unit} is not fighting a unit (rule 6).")
        if objection := duel.objection(move.cards, table.options.tide):
            raise IllegalMove(f"{objection} (rule 6).")
        buy = table.plan_purchase(self.seat, move.cards, move.paying)

        def support() -> None:
            side.units[index] = duel.own.supported(move.cards)
            parts = Who(self.seat), (move.unit.face,), move.cards, buy()
            table.tell("{} supports {} with {}, tapping {}.", *parts)
            self._hand_on(table, 0)

        return support

    def _duels(self, table: RoyalsTable) -> dict[int, UnitDuel]:
        """The keys are the indexes of this seat's units."""
        duels = {}
        for fight in table.fights:
            if fight.defender is not None:
                attacker = table.sides[table.turn].units[fight.attacker]
                defender = table.sides[fight.foe].units[fight.defender]
                if self.seat == table.turn:
                    duels[fight.attacker] = UnitDuel(attacker, defender, attacking=True)
                elif self.seat == fight.foe:
                    duels[fight.defender] = UnitDuel(defender, attacker, attacking=False)
        return duels
