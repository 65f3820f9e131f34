"""Rule 1: making the decks, and dealing from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from ...agenda import Effect
from ...cards import Face, Seat
from ...errors import IllegalMove
from ...events import Who
from ...material import spelling
from ...moves import Choice, Move
from ...options import unknown
from ...steps import Deal, Step
from .cards import JOKER, VALUE, in_order
from .decks import DeckList, draft_pool, half_pack
from .moves import ChooseDeck, Take
from .options import Decks
from .turn import Drawing, Opening
from .war import Decision, Phase, Question, War

HAND: Final = 5


class Building(Phase):
    def enter(self, war: War) -> None:
        options, seats = war.options, war.owners
        war.then(Dealing(), Drawing(seats, HAND), Opening(0))
        match options.decks:
            case Decks.SPLIT:
                for seat in seats:
                    _equip(war, seat, half_pack(seat))
            case Decks.DRAFT:
                war.pool = draft_pool(options.players, options.jokers)
                war.then(Drafting(0))
            case Decks.CUSTOM:
                for seat, deck in enumerate(options.picks):
                    if deck:
                        _adopt(war, seat, deck)
                war.then(*(Choosing(seat) for seat in seats if not options.picks[seat]))


@dataclass(frozen=True, slots=True)
class Choosing(Decision):
    question: ClassVar = Question.DECK
    expected: ClassVar = "Choose your deck first, with 'deck NAME' (rule 1)."
    allows_joker: ClassVar = False

    def choices(self, war: War) -> list[Choice]:
        return [ChooseDeck(deck.name) for deck in war.options.lists]

    def default(self, war: War) -> Move:
        return ChooseDeck(war.options.lists[0].name)

    def plan(self, war: War, move: Move) -> Effect | None:
        if not isinstance(move, ChooseDeck):
            return None
        lists = war.options.lists
        deck = next((each for each in lists if spelling(each.name) == spelling(move.name)), None)
        if deck is None:
            raise IllegalMove(unknown("deck", move.name, (each.name for each in lists)))
        return lambda: _adopt(war, self.seat, deck)


@dataclass(frozen=True, slots=True)
class Drafting(Decision):
    """The order snakes, which for two players is one card and then two each."""

    question: ClassVar = Question.DRAFT
    expected: ClassVar = "The draft is on: take a card, as in 'take Kd' (rule 1)."
    allows_joker: ClassVar = False

    def asked(self, war: War) -> bool:
        return bool(war.pool)

    def choices(self, war: War) -> list[Choice]:
        return list(map(Take, dict.fromkeys(reversed(war.pool))))

    def default(self, war: War) -> Move:
        return Take(max(war.pool, key=VALUE.__getitem__))

    def plan(self, war: War, move: Move) -> Effect | None:
        if not isinstance(move, Take):
            return None
        if move.face not in war.pool:
            raise IllegalMove(f"There is no {move.face} left to draft (rule 1).")

        def take() -> None:
            side, place = war.sides[self.seat], war.pool.index(move.face)
            war.pool = war.pool[:place] + war.pool[place + 1 :]
            side.listed = in_order((*side.listed, move.face))
            war.tell("{} takes {}.", Who(self.seat), (move.face,))
            snake = war.owners + war.owners[::-1]
            war.then(Drafting(snake[sum(len(each.listed) for each in war.sides) % len(snake)]))

        return take


class Dealing(Phase):
    def enter(self, war: War) -> Step:
        return Deal(tuple(side.listed for side in war.sides))

    def resume(self, war: War, rolls: Sequence[int]) -> None:
        start = 0
        for side in war.sides:
            side.deck = list(range(start, start := start + len(side.listed)))


def _adopt(war: War, seat: Seat, deck: DeckList) -> None:
    _equip(war, seat, deck.faces)
    war.tell("{} plays the deck {}.", Who(seat), deck.name)


def _equip(war: War, seat: Seat, faces: tuple[Face, ...]) -> None:
    war.sides[seat].listed = faces + (JOKER,) * war.options.jokers
