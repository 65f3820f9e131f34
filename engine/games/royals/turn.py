"""Rules 2 to 4: a turn, with its draw, its resource and its units."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ...agenda import Effect
from ...cards import Seat
from ...errors import IllegalMove
from ...events import Tone, Who
from ...moves import Choice, Move, Resign
from ...steps import Mix, Show, Step
from .attack import attacks, plan_attack
from .cards import KIND, RESOURCES, UNITS
from .ending import Ending, resign
from .moves import END, RESIGN, Attack, End, Lay, Play
from .paying import Resource
from .responses import LastWord
from .units import Unit
from .war import Decision, Phase, Question, War


@dataclass(frozen=True, slots=True)
class Opening(Phase):
    seat: Seat

    def enter(self, war: War) -> None:
        war.round += 1
        war.turn, war.laid, war.attacked = self.seat, False, False
        war.tell("Turn {}: {}.", war.round, Who(self.seat), tone=Tone.HEADING)
        side = war.sides[self.seat]
        side.units = [replace(unit, tapped=False) if unit.tapped else unit for unit in side.units]
        side.resources = [Resource(each.face) if each.tapped else each for each in side.resources]
        war.then(Playing(self.seat), Closing())
        if war.round > 1:
            war.then(Drawing((self.seat,), 1), Mixing(self.seat))


@dataclass(frozen=True, slots=True)
class Drawing(Phase):
    seats: tuple[Seat, ...]
    count: int

    def enter(self, war: War) -> Step:
        return Show(tuple((seat, tuple(war.sides[seat].deck[: self.count])) for seat in self.seats))

    def resume(self, war: War, rolls: Sequence[int]) -> None:
        for seat in self.seats:
            side = war.sides[seat]
            side.hand += side.deck[: self.count]
            del side.deck[: self.count]
            if not side.deck:
                war.tell("{} draws their last card: the game ends with this turn.", Who(seat))


@dataclass(frozen=True, slots=True)
class Mixing(Phase):
    """So that nobody can tell the card just drawn from the older ones."""

    seat: Seat

    def enter(self, war: War) -> Step | None:
        hand = tuple(war.sides[self.seat].hand)
        return Mix(((self.seat, hand),)) if len(hand) > 1 else None


@dataclass(frozen=True, slots=True)
class Playing(Decision):
    """Before the attack, and again after it."""

    question: ClassVar = Question.TURN
    expected: ClassVar = "In your turn you may lay, play, attack, or 'end' it (rule 2)."

    def choices(self, war: War) -> list[Choice]:
        held = dict.fromkeys(war.held(self.seat))
        return [
            *(Lay(face) for face in held if face in RESOURCES and not war.laid),
            *(Play(face) for face in held if face in UNITS and war.can_afford(self.seat, [face])),
            *(() if war.attacked else attacks(war)),
            END,
            RESIGN,
        ]

    def default(self, war: War) -> Move:
        return END

    def plan(self, war: War, move: Move) -> Effect | None:
        match move:
            case Lay():
                return self._plan_resource(war, move)
            case Play():
                return self._plan_unit(war, move)
            case Attack():
                if war.attacked:
                    raise IllegalMove("You may attack only once in a turn (rule 2).")
                return plan_attack(war, move, afterwards=self)
            case End():
                return lambda: self._end(war)
            case Resign():
                return lambda: resign(war, self.seat)
        return None

    def _plan_resource(self, war: War, move: Lay) -> Effect:
        if move.face not in RESOURCES:
            raise IllegalMove("Only a 2 to 8 is laid as a resource; 'play' a unit (rule 3).")
        if war.laid:
            raise IllegalMove("You may lay only one resource in a turn (rule 2).")
        war.check_held(self.seat, [move.face])

        def lay() -> None:
            war.give_up(self.seat, move.face)
            war.sides[self.seat].resources.append(Resource(move.face))
            war.laid = True
            war.tell("{} lays {}.", Who(self.seat), (move.face,))
            war.then(self)

        return lay

    def _plan_unit(self, war: War, move: Play) -> Effect:
        if move.face not in UNITS:
            raise IllegalMove("Only a 9 to ace is played as a unit; 'lay' a resource (rule 4).")
        buy = war.plan_purchase(self.seat, [move.face], move.paying)

        def play() -> None:
            parts = Who(self.seat), KIND[move.face], (move.face,), buy()
            war.sides[self.seat].units.append(Unit(move.face, fresh=True))
            war.tell("{} plays the {} {}, tapping {}.", *parts)
            war.then(self)

        return play

    def _end(self, war: War) -> None:
        # Ending the turn stands for its player's own pass.
        war.then(LastWord(war.opponents(self.seat)[0], passes=1))


class Closing(Phase):
    def enter(self, war: War) -> None:
        side = war.sides[war.turn]
        side.units = [replace(unit, fresh=False) if unit.fresh else unit for unit in side.units]
        over = war.last_turn or len(war.playing()) <= war.survivors
        war.then(Ending() if over else Opening(war.opponents(war.turn)[0]))
