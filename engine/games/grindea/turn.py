"""Rule 5: a turn, from its draw to its end."""

from dataclasses import dataclass
from functools import partial

from ...agenda import Effect as Plan
from ...cards import Seat
from ...events import Tone, Who
from ...moves import Move
from .actions import actions, carry_out, plan_action
from .cards import Aim, Effect, Perk, Verb
from .combat import Deed, buff_of, rested
from .defeat import Settling
from .drawing import Drawing
from .duel import SEATS, Decision, Duel, Ending, Phase, Question
from .ending import conclude
from .moves import END, Action, Summon
from .summoning import plan_summon, summons


@dataclass(frozen=True, slots=True)
class TurnStart(Phase):
    seat: Seat

    def enter(self, duel: Duel) -> None:
        seat, party = self.seat, duel.parties[self.seat]
        duel.turn, duel.attacked, duel.skill_played, duel.loot_used = seat, False, False, 0
        duel.tell("Turn {}: {}", duel.round, Who(seat), tone=Tone.HEADING)
        if not duel.decks[seat]:
            duel.tell("{} has no card to draw.", Who(seat))
            conclude(duel, Ending.EMPTY_DECK, [seat])
            return
        # Moving first is worth about a card, so the game's first turn has no draw.
        duel.then(Drawing(seat, 0 if duel.round == 1 else 1), Turn(seat))
        if regrowth := buff_of(party).of(Perk.REGROWTH):
            carry_out(duel, Deed(seat, (Effect(Verb.HEAL, regrowth, Aim.HERO),)))


@dataclass(frozen=True, slots=True)
class Turn(Decision):
    question = Question.TURN
    expected = "Now you may summon, attack, use an ability or loot, play a skill, or end (rule 5)."

    def choices(self, duel: Duel) -> list[Move]:
        return [*summons(duel, self.seat), *actions(duel, self.seat), END]

    def default(self, duel: Duel) -> Move:
        return END

    def plan(self, duel: Duel, move: Move) -> Plan | None:
        if isinstance(move, Summon):
            return partial(self._go_on, duel, plan_summon(duel, self.seat, move.card))
        if isinstance(move, Action):
            return partial(self._go_on, duel, plan_action(duel, self.seat, move))
        return partial(self._end, duel) if move == END else None

    def _go_on(self, duel: Duel, plan: Plan) -> None:
        duel.then(self)
        plan()

    def _end(self, duel: Duel) -> None:
        party = duel.parties[self.seat]
        for spot, before in sorted(party.items()):
            party[spot] = after = rested(before)
            if before.poison:
                template = "{}'s {} loses {} HP to poison ({} left)."
                duel.tell(template, Who(self.seat), (after.name,), before.hp - after.hp, after.hp)
        duel.then(Settling(), Handover(1 - self.seat))


@dataclass(frozen=True, slots=True)
class Handover(Phase):
    """The turn passes to this seat, unless time has been called."""

    seat: Seat

    def enter(self, duel: Duel) -> None:
        if duel.round == duel.last_round:
            scores = duel.scores()
            duel.tell("Time is up, and the Hero with more HP wins.")
            conclude(duel, Ending.TIME, [seat for seat in SEATS if scores[seat] == min(scores)])
        else:
            duel.round += 1
            duel.then(TurnStart(self.seat))
