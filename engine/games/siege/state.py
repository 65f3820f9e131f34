"""The phase machine, behind the contract that every game meets."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random
from typing import Any, Final

from ...cards import Seat
from ...errors import IllegalMove, UntimelyMove
from ...events import Who
from ...moves import Choice, Move, Resign, Word
from . import treaties, turn
from .cards import PACKS, SEATS, total
from .endings import leave
from .manoeuvres import marches, placings
from .moves import (
    CANCEL,
    DECLINE,
    DRAW,
    PASS,
    RESIGN,
    TREATY,
    TUCK,
    March,
    Name,
    Offer,
    Place,
    Terms,
)
from .table import Effect, Phase, Reason, Table
from .view import SiegeView, describe

_DEFAULTS: Final = {
    Phase.OPENING: DRAW,
    Phase.DRAFTING: CANCEL,
    Phase.ANSWERING: DECLINE,
    Phase.PLACING: TUCK,
    Phase.MARCHING: PASS,
}
_EXPECTED: Final = {
    Phase.OPENING: "First 'draw' a card, or start a 'treaty' (rule 3.1).",
    Phase.DRAFTING: "Finish the treaty: 'name' a card, 'offer' it or 'cancel' it (rule 7.2).",
    Phase.ANSWERING: "A treaty is on offer: 'accept' or 'decline' it (rule 7.3).",
    Phase.PLACING: "Either 'place' the drawn card, or 'tuck' it and then move (rule 3.1).",
    Phase.MARCHING: "Now you can only 'move' cards or 'pass' (rules 3.3 and 3.4).",
}


class SiegeState(Table):
    def choices(self) -> list[Choice]:
        choices: list[Choice]
        match self._question():
            case Phase.OPENING:
                choices = [DRAW]
            case Phase.DRAFTING:
                choices = treaties.drafting_choices(self)
            case Phase.ANSWERING if self.offer:
                choices = treaties.answers(self.offer)
            case Phase.PLACING:
                choices = [TUCK, *placings(self.field, self.turn)]
            case _:
                choices = [*marches(self.field, self.turn), PASS]
        return [*choices, TREATY, RESIGN] if self.may_treat else [*choices, RESIGN]

    def default(self) -> Move:
        return _DEFAULTS[self._question()]

    def check(self, move: Move) -> None:
        self._plan(move)

    def play(self, move: Move) -> None:
        self._plan(move)()

    def conceal(self, move: Move) -> Move:
        return move

    def forfeit(self, seats: Collection[Seat]) -> None:
        if seats and self.phase is not Phase.OVER:
            leave(self, seats, Reason.FORFEIT)

    def call_last_round(self) -> None:
        self.last_turn = True

    def playing(self) -> list[Seat]:
        return [seat for seat in SEATS if seat not in self.gone]

    def summary(self) -> tuple[int, ...]:
        """The turn and the quiet turns; then by seat, the deck's size and each row's sum."""
        figures = [self.round, self.quiet]
        for deck, camps in zip(self.decks, self.field.camps, strict=True):
            figures += (len(deck), *map(total, camps))
        return tuple(figures)

    def conserved(self) -> tuple[int, ...]:
        """The cards, and the different cards."""
        cards = [*self.killed, *(card for deck in self.decks for card in deck)]
        cards += (face for seat in SEATS for face in self.field.cards_of(seat))
        return len(cards), len(set(cards))

    def guess_unknown(self, random: Random) -> None:
        faces = self.cards.faces
        for seat, deck in enumerate(self.decks):
            seen = {*self.killed, *self.field.cards_of(seat), *(faces[card] for card in deck)}
            unseen = [face for face in PACKS[seat] if face not in seen]
            random.shuffle(unseen)
            unknown = [card for card in deck if faces[card] is None]
            self.cards.learn(dict(zip(unknown, unseen, strict=True)))

    def _resume(self, rolls: Sequence[int]) -> None:
        match self.phase:
            case Phase.DEALING:
                turn.turn_up_first_cards(self)
            case Phase.MUSTERING:
                turn.muster(self)
            case Phase.DRAWING:
                self.ask(Phase.PLACING)

    def _describe(self, **common: Any) -> SiegeView:
        return describe(self, **common)

    def _question(self) -> Phase:
        if self.phase not in _DEFAULTS:
            raise IllegalMove("Nobody is asked to move now.")
        return self.phase

    def _plan(self, move: Move) -> Effect:
        """Check `move`, changing nothing, and return what playing it does."""
        match self._question(), move:
            case _, Resign():
                return self._resign
            case _, Word("treaty"):
                return treaties.plan_draft(self)
            case Phase.OPENING, Word("draw"):
                return partial(turn.draw, self)
            case Phase.PLACING, Place(row):
                return turn.plan_placing(self, row)
            case Phase.PLACING, Word("tuck"):
                return partial(turn.tuck, self)
            case Phase.MARCHING, March():
                return turn.plan_march(self, move)
            case Phase.MARCHING, Word("pass"):
                return partial(turn.stand, self)
            case Phase.DRAFTING, Name(face):
                return treaties.plan_naming(self, face)
            case Phase.DRAFTING, Offer():
                return treaties.plan_offer(self, move)
            case Phase.DRAFTING, Word("cancel"):
                return partial(treaties.close, self)
            case Phase.ANSWERING, Word("accept") if self.offer:
                return treaties.plan_acceptance(self, self.offer)
            case Phase.ANSWERING, Word("decline"):
                return partial(treaties.decline, self)
            case _, Name() | Offer() if self.may_treat:
                raise UntimelyMove("Play 'treaty' first, and then give its terms (rule 7.1).")
        raise UntimelyMove(_EXPECTED[self.phase])

    def _resign(self) -> None:
        demanded = self.offer is not None and self.offer.terms is Terms.SURRENDER
        self.tell("{} surrenders." if demanded else "{} resigns.", Who(self.asked))
        leave(self, [self.asked], Reason.SURRENDER if demanded else Reason.RESIGNATION)
