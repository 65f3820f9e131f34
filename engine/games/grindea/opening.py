"""Rules 3 and 4: decks, first hands and Heroes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ...agenda import Effect as Plan
from ...cards import Card, Seat
from ...errors import IllegalMove, SetupError
from ...events import Who, phrase
from ...moves import Move
from ...steps import Deal, Shuffle, Step
from .cards import HAND_SIZE, Character
from .claims import catch_liars, open_claims, turn_up
from .combat import Fighter
from .drawing import Drawing
from .duel import SEATS, Decision, Duel, Phase, Question
from .ending import expose
from .moves import REDRAW, ChooseDeck, PickHero, Spot
from .options import find_deck
from .reports import listed, sentence
from .turn import TurnStart


def opening() -> list[Phase]:
    return [
        *map(ChoosingDeck, SEATS),
        Dealing(),
        *(Drawing(seat, HAND_SIZE) for seat in SEATS),
        *map(PickingHero, SEATS),
        Crowning(),
        TurnStart(0),
    ]


@dataclass(frozen=True, slots=True)
class ChoosingDeck(Decision):
    question = Question.DECK
    expected = "First choose a deck, with 'deck' and its name (rule 1)."

    def asked(self, duel: Duel) -> bool:
        return duel.deck_names[self.seat] is None

    def choices(self, duel: Duel) -> list[Move]:
        return list(map(ChooseDeck, duel.card_set.decks))

    def plan(self, duel: Duel, move: Move) -> Plan | None:
        if not isinstance(move, ChooseDeck):
            return None
        try:
            return partial(self._choose, duel, find_deck(duel.card_set, move.name))
        except SetupError as error:
            raise IllegalMove(str(error)) from None

    def _choose(self, duel: Duel, name: str) -> None:
        duel.deck_names[self.seat] = name
        duel.tell("{} chooses the deck {}.", Who(self.seat), name)


@dataclass(frozen=True, slots=True)
class Dealing(Phase):
    def enter(self, duel: Duel) -> Step:
        return Deal(tuple(duel.card_set.decks[name] for name in duel.deck_names if name))

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        assert isinstance(duel.step, Deal)
        duel.lists = duel.step.piles
        duel.decks = [list(duel.owned_by(seat)) for seat in SEATS]


@dataclass(frozen=True, slots=True)
class PickingHero(Decision):
    """Asked whatever the hand holds, since only its player knows whether it has a character."""

    question = Question.HERO
    expected = "First pick a character as your Hero, or redraw a hand that has none (rule 3)."

    def choices(self, duel: Duel) -> list[Move]:
        characters = duel.card_set.only(Character, duel.known(duel.hands[self.seat]))
        return [*map(PickHero, characters)] or [REDRAW]

    def plan(self, duel: Duel, move: Move) -> Plan | None:
        hand, card_set = duel.hands[self.seat], duel.card_set
        if move == REDRAW:
            faces = duel.known(hand)
            if None in faces or card_set.only(Character, faces):
                raise IllegalMove("To redraw, you must show a hand with no character (rule 3).")
            return partial(self._redraw, duel)
        if not isinstance(move, PickHero):
            return None
        card = duel.find(hand, move.card, "hand")
        if (face := duel.cards.faces[card]) and not isinstance(card_set.designs[face], Character):
            raise IllegalMove(f"A Hero must be a character, and {face} is not one (rule 3).")
        return partial(self._pick, duel, card)

    def _pick(self, duel: Duel, card: Card) -> None:
        duel.hands[self.seat].remove(card)
        duel.picks[self.seat] = card
        duel.tell("{} picks a Hero, face down.", Who(self.seat))

    def _redraw(self, duel: Duel) -> None:
        hand = duel.hands[self.seat]
        duel.cards.show(hand)
        shows = phrase("{} has no character, and redraws ", Who(self.seat))
        duel.relate(sentence(shows, listed(sorted(duel.faces(hand))), "."))
        duel.decks[self.seat] += hand
        hand.clear()
        duel.then(Reshuffling(self.seat), Drawing(self.seat, HAND_SIZE), self)


@dataclass(frozen=True, slots=True)
class Reshuffling(Phase):
    seat: Seat

    def enter(self, duel: Duel) -> Step:
        return Shuffle(tuple(duel.decks[self.seat]))


@dataclass(frozen=True, slots=True)
class Crowning(Phase):
    """Both Heroes are turned up together."""

    def enter(self, duel: Duel) -> Step:
        return turn_up(open_claims(duel))

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        claims = open_claims(duel)
        for claim in claims:
            duel.relate(claim.revelation(duel.faces(claim.cards)))
        if liars := catch_liars(duel, claims):
            expose(duel, liars)
            return
        for claim in claims:
            [card] = claim.cards
            character = duel.card_set.character(duel.cards.face(card))
            duel.parties[claim.seat][Spot.HERO] = Fighter.hero(card, character)
            duel.picks[claim.seat] = None
