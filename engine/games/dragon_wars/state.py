"""The phase machine, behind the contract that every game meets."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from ...cards import Seat
from ...errors import IllegalMove, UntimelyMove
from ...moves import Choice, Move
from ...steps import Over
from .leaving import forfeit, is_over, result
from .table import Decision, Phase, Plan, Table
from .turn import Passing
from .view import WarsView, describe


class Ending(Phase):
    def enter(self, table: Table) -> Over:
        return result(table)


class WarsState(Table):
    phase: Phase
    """The one that is waiting for `step`."""

    def advance(self) -> None:
        """Enter phases until one needs a step."""
        step = None
        while step is None:
            self.clear_spent_spells()
            if is_over(self):
                self.agenda, self.battle = [Ending()], None
            self.phase = self.agenda.pop() if self.agenda else Passing()
            step = self.phase.enter(self)
        self.step = step

    def choices(self) -> list[Choice]:
        return self._decision().choices(self)

    def default(self) -> Move:
        return self._decision().default(self)

    def check(self, move: Move) -> None:
        self._plan(move)

    def play(self, move: Move) -> None:
        self._plan(move).act()
        self.advance()

    def conceal(self, move: Move) -> Move:
        """Every card that a move names is opened by it, so it is only spelt out in full."""
        return self._plan(move).move

    def forfeit(self, seats: Collection[Seat]) -> None:
        if not isinstance(self.step, Over):
            self.then(self.phase)
            forfeit(self, seats)
            self.advance()

    def call_last_round(self) -> None:
        self.last_round = max(1, self.round)

    def summary(self) -> tuple[int, ...]:
        figures = [self.round, self.direction]
        for seat, side in enumerate(self.sides):
            zones = side.deck, side.hand, side.spells, side.discards
            figures += (side.dp, *map(len, zones), sum(dragon.dl for dragon in self.field(seat)))
        return tuple(figures)

    def conserved(self) -> tuple[int, ...]:
        """The cards that lie nowhere, and those that lie twice. Decks are picked after the start,
        so their total cannot serve.
        """
        cards = [*self.dragons, *self.gone]
        for side in self.sides:
            cards += (*side.deck, *side.hand, *side.spells, *side.discards)
        return len(self.cards) - len(set(cards)), len(cards) - len(set(cards))

    def guess_unknown(self, random: Random) -> None:
        faces, start = self.cards.faces, 0
        for pile in self.piles:
            cards = range(start, start := start + len(pile))
            known = Counter(face for card in cards if (face := faces[card]))
            unseen = list((Counter(pile) - known).elements())
            random.shuffle(unseen)
            unknown = [card for card in cards if faces[card] is None]
            self.cards.learn(dict(zip(unknown, unseen, strict=True)))

    def _resume(self, rolls: Sequence[int]) -> None:
        self.phase.resume(self)
        self.advance()

    def _describe(self, **common: Any) -> WarsView:
        return describe(self, self.phase, **common)

    def _decision(self) -> Decision:
        if not isinstance(self.phase, Decision):
            raise IllegalMove("Nobody is asked to move now.")
        return self.phase

    def _plan(self, move: Move) -> Plan:
        decision = self._decision()
        plan = decision.plan(self, move)
        if plan is None:
            raise UntimelyMove(decision.expected)
        return plan
