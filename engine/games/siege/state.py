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
from .ending import leave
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
    NameCard,
    Offer,
    Place,
    TreatyTerms,
)
from .table import Effect, GameStage, Reason, SiegeTable
from .view import SiegeView, describe

_DEFAULTS: Final = {
    GameStage.OPENING: DRAW,
    GameStage.DRAFTING: CANCEL,
    GameStage.ANSWERING: DECLINE,
    GameStage.PLACING: TUCK,
    GameStage.MARCHING: PASS,
}
_EXPECTED: Final = {
    GameStage.OPENING: "First 'draw' a card, or start a 'treaty' (rule 3.1).",
    GameStage.DRAFTING: "Finish the treaty: 'name' a card, 'offer' it or 'cancel' it (rule 7.2).",
    GameStage.ANSWERING: "A treaty is on offer: 'accept' or 'decline' it (rule 7.3).",
    GameStage.PLACING: "Either 'place' the drawn card, or 'tuck' it and then move (rule 3.1).",
    GameStage.MARCHING: "Now you can only 'move' cards or 'pass' (rules 3.3 and 3.4).",
}


class SiegeState(SiegeTable):
    def choices(self) -> list[Choice]:
        choices: list[Choice]
        match self._question():
            case GameStage.OPENING:
                choices = [DRAW]
            case GameStage.DRAFTING:
                choices = treaties.drafting_choices(self)
            case GameStage.ANSWERING if self.offer:
                choices = treaties.answers(self.offer)
            case GameStage.PLACING:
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
        if seats and self.phase is not GameStage.OVER:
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
            case GameStage.DEALING:
                turn.turn_up_first_cards(self)
            case GameStage.MUSTERING:
                turn.muster(self)
            case GameStage.DRAWING:
                self.ask(GameStage.PLACING)

    def _describe(self, **common: Any) -> SiegeView:
        return describe(self, **common)

    def _question(self) -> GameStage:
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
            case GameStage.OPENING, Word("draw"):
                return partial(turn.draw, self)
            case GameStage.PLACING, Place(row):
                return turn.plan_placing(self, row)
            case GameStage.PLACING, Word("tuck"):
                return partial(turn.tuck, self)
            case GameStage.MARCHING, March():
                return turn.plan_march(self, move)
            case GameStage.MARCHING, Word("pass"):
                return partial(turn.stand, self)
            case GameStage.DRAFTING, NameCard(face):
                return treaties.plan_naming(self, face)
            case GameStage.DRAFTING, Offer():
                return treaties.plan_offer(self, move)
            case GameStage.DRAFTING, Word("cancel"):
                return partial(treaties.close, self)
            case GameStage.ANSWERING, Word("accept") if self.offer:
                return treaties.plan_acceptance(self, self.offer)
            case GameStage.ANSWERING, Word("decline"):
                return partial(treaties.decline, self)
            case _, NameCard() | Offer() if self.may_treat:
                raise UntimelyMove("Play 'treaty' first, and then give its terms (rule 7.1).")
        raise UntimelyMove(_EXPECTED[self.phase])

    def _resign(self) -> None:
        demanded = self.offer is not None and self.offer.terms is TreatyTerms.SURRENDER
        self.tell("{} surrenders." if demanded else "{} resigns.", Who(self.asked))
        leave(self, [self.asked], Reason.SURRENDER if demanded else Reason.RESIGNATION)
