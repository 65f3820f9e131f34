"""The phase machine, behind the contract that every game meets."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from ...agenda import Effect
from ...cards import Card, Seat
from ...errors import IllegalMove
from ...moves import Choice, Move
from ...steps import Over
from .dealing import ShowingMajors
from .leaving import forfeit, resign
from .majors import MAJORS
from .moves import RESIGN, Exchange, Lay, Lift, Named
from .raid import Phase, Raid
from .rounds import Closing
from .view import RaidView, describe


class RaidState(Raid):
    def choices(self) -> list[Choice]:
        decision = self._decision()
        return super().choices() + [RESIGN] * decision.may_resign

    def conceal(self, move: Move) -> Move:
        seat = self._decision().seat

        def places(zone: list[Card], names: Sequence[Named]) -> list[int]:
            return sorted(zone.index(card) + 1 for card in self.find(zone, names, "there"))

        match move:
            case Exchange(cards):
                return Exchange(tuple(places(self.hands[seat], cards)))
            case Lay(card):
                return Lay(*places(self.hands[seat], [card]))
            case Lift(card):
                return Lift(*places(self.ambushes[seat], [card]))
        return move

    def forfeit(self, seats: Collection[Seat]) -> None:
        if not isinstance(self.step, Over):
            self.then(self.phase)
            forfeit(self, seats)
            self.advance()

    def call_last_round(self) -> None:
        self.last_round = self.round

    def summary(self) -> tuple[int, ...]:
        figures = [self.round, self.battle]
        for seat, field in enumerate(self.fields):
            held = len(self.hands[seat]), len(self.ambushes[seat])
            figures += (self.army(seat), *held, sum(map(self.value, field)))
        return tuple(figures)

    def conserved(self) -> tuple[int, ...]:
        """The Soldiers, the cards, and the different cards."""
        cards = [*self.discards, *self.healing, *(posted.card for posted in self.post)]
        for zone in (*self.hands, *self.ambushes, *self.fields, *self.stock):
            cards += zone
        soldiers = sum(self.armies) + self.battle
        if self.clash is not None:
            cards += (unit.card for unit in self.clash.units)
            soldiers += sum(self.clash.paid.values())
        return soldiers, len(cards), len(set(cards))

    def guess_unknown(self, random: Random) -> None:
        claimed = self._claimed_free_of_majors()
        for back, pile in enumerate(self.options.piles):
            cards = [card for card, other in enumerate(self.backs) if other == back]
            known = Counter(face for card in cards if (face := self.cards.faces[card]))
            unseen = list((Counter(pile.faces) - known).elements())
            random.shuffle(unseen)
            unknown = [card for card in cards if self.cards.faces[card] is None]
            bound = [card for card in unknown if card in claimed]
            minors = [face for face in unseen if face not in MAJORS]
            rest = minors[len(bound) :] + [face for face in unseen if face in MAJORS]
            random.shuffle(rest)
            free = [card for card in unknown if card not in claimed]
            self.cards.learn(dict(zip(bound + free, minors[: len(bound)] + rest, strict=False)))

    def _claimed_free_of_majors(self) -> set[Card]:
        claimed = {card for zone in self.hands + self.ambushes for card in zone}
        for phase in (*self.agenda, self.phase):
            if isinstance(phase, ShowingMajors):
                claimed -= set(phase.zone(self))
        return claimed

    def _next_phase(self) -> Phase:
        return self.agenda.pop() if self.agenda else Closing()

    def _describe(self, **common: Any) -> RaidView:
        return describe(self, self.phase, **common)

    def _plan(self, move: Move) -> Effect:
        decision = self._decision()
        if move == RESIGN:
            if not decision.may_resign:
                raise IllegalMove("You cannot resign during a Skirmish or a heal (rule 2.4).")
            return lambda: resign(self, decision.seat)
        return super()._plan(move)
