"""Rules 3.1 to 3.5: from the deal to the Ambushes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, combinations, pairwise, product
from typing import ClassVar

from ...agenda import Effect, nothing
from ...cards import Card, Seat
from ...errors import IllegalMove
from ...events import count, who
from ...moves import Choice, Move, Span
from ...steps import Deal, Roll, Show, Step
from .majors import MAJORS, Major
from .moves import KEEP, PASS, Drop, Exchange, Post, Sortie
from .options import Deck
from .raid import Decision, Phase, Posted, Question, Raid


@dataclass(frozen=True, slots=True)
class Shuffling(Phase):
    def enter(self, raid: Raid) -> Step:
        piles = tuple(pile.faces for pile in raid.options.piles)
        return Deal(piles, again=raid.round != raid.last_round)

    def resume(self, raid: Raid, rolls: Sequence[int]) -> None:
        ends = accumulate((len(pile.faces) for pile in raid.options.piles), initial=0)
        raid.stock = [list(range(*span)) for span in pairwise(ends)]
        raid.backs = raid.options.backs
        raid.discards = []
        hand = (0, 0, 0, 1, 1, 1) if raid.options.deck is Deck.MIXED else (0,) * 5
        raid.then(Draw(tuple(product(raid.in_order(), hand))))


@dataclass(frozen=True, slots=True)
class Draw(Phase):
    """Each seat named draws a card from the pile beside it, or at random among poster decks."""

    wants: tuple[tuple[Seat, int], ...]
    ambush: bool = False
    replacing: bool = False

    def enter(self, raid: Raid) -> Step | None:
        if raid.options.deck is not Deck.POSTER:
            self._draw(raid, [raid.stock[pile].pop() for _, pile in self.wants])
            return None
        left = sum(map(len, raid.stock))
        return Roll(tuple(range(left, left - len(self.wants), -1)))

    def resume(self, raid: Raid, rolls: Sequence[int]) -> None:
        cards = []
        for roll in rolls:
            for pile in raid.stock:
                if roll < len(pile):
                    cards.append(pile.pop())
                    break
                roll -= len(pile)
        self._draw(raid, cards)

    def _draw(self, raid: Raid, cards: list[Card]) -> None:
        drawn: dict[Seat, list[Card]] = {}
        zones = raid.ambushes if self.ambush else raid.hands
        for (seat, _), card in zip(self.wants, cards, strict=True):
            zones[seat].append(card)
            drawn.setdefault(seat, []).append(card)
        if self.replacing and not self.ambush:
            raid.newcomers |= set(cards)
        raid.then(Look(tuple((seat, tuple(group)) for seat, group in drawn.items())))


@dataclass(frozen=True, slots=True)
class Look(Phase):
    groups: tuple[tuple[Seat, tuple[Card, ...]], ...]

    def enter(self, raid: Raid) -> Step:
        return Show(self.groups)


@dataclass(frozen=True, slots=True)
class Exchanging(Decision):
    question = Question.EXCHANGE
    may_resign = True
    expected = "Now you keep your hand or exchange some of it (rule 3.2)."

    def default(self, raid: Raid) -> Move:
        return KEEP

    def choices(self, raid: Raid) -> list[Choice]:
        faces = sorted(raid.faces(raid.hands[self.seat]))
        sizes = range(1, raid.options.exchange_limit + 1)
        sets = dict.fromkeys(chain(*[combinations(faces, size) for size in sizes]))
        return [KEEP, *map(Exchange, sets)]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == KEEP:
            return lambda: raid.tell("{} keeps their hand.", who(self.seat))
        if not isinstance(move, Exchange) or not move.cards:
            return None
        hand = raid.hands[self.seat]
        cards = raid.find(hand, move.cards, "in your hand")
        if len(cards) > (limit := raid.options.exchange_limit):
            raise IllegalMove(f"With one deck you may exchange at most {limit} cards (rule 1.3).")

        def exchange() -> None:
            raid.tell("{} exchanges {}.", who(self.seat), count(len(cards), "card"))
            thrown = [card for card in hand if card in cards]
            hand[:] = [card for card in hand if card not in cards]
            raid.discards += thrown
            raid.then(Draw(tuple((self.seat, raid.backs[c]) for c in thrown), replacing=True))

        return exchange


@dataclass(frozen=True, slots=True)
class ShowingMajors(Decision):
    """Everyone is asked, since who holds a Major is a secret; `pass` claims to hold none."""

    question = Question.MAJORS
    may_resign = True
    expected = "Now you post or drop each Major that you hold, and then pass (rule 3.3)."
    ambush: ClassVar[bool] = False

    def default(self, raid: Raid) -> Move:
        held = self._held(raid)
        return Drop(held[0]) if held else PASS

    def choices(self, raid: Raid) -> list[Choice]:
        held = self._held(raid)
        posts = held if self._may_post(raid) else []
        return [*map(Post, posts), *map(Drop, held)] or [PASS]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if move == PASS:
            if self._held(raid):
                raise IllegalMove("You cannot pass while you hold a Major (rule 3.3).")
            return nothing
        if not isinstance(move, Post | Drop) or (self.ambush and isinstance(move, Post)):
            return None
        zone = self.zone(raid)
        [card] = raid.find(zone, [move.major], "in your Ambush" if self.ambush else "in your hand")
        if isinstance(move, Post) and not self._may_post(raid):
            limit = count(raid.options.arcana_limit, "Major")
            raise IllegalMove(f"You may post only {limit} a round; drop the rest (rule 3.3).")

        def show() -> None:
            raid.play_from(zone, [card])
            if isinstance(move, Post):
                raid.post += (Posted(card, move.major, self.seat),)
                raid.tell("{} posts {}: {}.", who(self.seat), (move.major,), move.major.effect)
            else:
                raid.discards.append(card)
                raid.tell("{} drops {}.", who(self.seat), (move.major,))
            raid.then(Draw(((self.seat, raid.backs[card]),), self.ambush, replacing=True), self)

        return show

    def zone(self, raid: Raid) -> list[Card]:
        return (raid.ambushes if self.ambush else raid.hands)[self.seat]

    def _held(self, raid: Raid) -> list[Major]:
        faces = (raid.cards.faces[card] for card in self.zone(raid))
        return sorted(MAJORS[face] for face in faces if face is not None and face in MAJORS)

    def _may_post(self, raid: Raid) -> bool:
        posted = sum(posted.owner == self.seat for posted in raid.post)
        return not self.ambush and posted < raid.options.arcana_limit


@dataclass(frozen=True, slots=True)
class ShowingAmbushMajor(ShowingMajors):
    question = Question.AMBUSH_MAJOR
    expected = "Now you drop your Ambush if it is a Major, and otherwise pass (rule 3.5)."
    ambush = True


@dataclass(frozen=True, slots=True)
class Sortieing(Decision):
    question = Question.SORTIE
    may_resign = True
    expected = "Now you send Soldiers to the Battle with a sortie (rule 3.4)."

    def asked(self, raid: Raid) -> bool:
        return raid.army(self.seat) > 0  # A mate may have sent the pair's whole Army.

    def default(self, raid: Raid) -> Move:
        return Sortie(self._least(raid))

    def choices(self, raid: Raid) -> list[Choice]:
        return [Span(self._least(raid), raid.army(self.seat), Sortie)]

    def plan(self, raid: Raid, move: Move) -> Effect | None:
        if not isinstance(move, Sortie):
            return None
        least, most = self._least(raid), raid.army(self.seat)
        if not least <= move.soldiers <= most:
            raise IllegalMove(f"Your Sortie must be from {least} to {most} Soldiers (rule 3.4).")

        def sortie() -> None:
            raid.pay_battle(self.seat, move.soldiers)
            raid.sorties[self.seat] = move.soldiers
            raid.tell("{} sorties {}.", who(self.seat), move.soldiers)

        return sortie

    def _least(self, raid: Raid) -> int:
        return min(minimum_sortie(raid, self.seat), raid.army(self.seat))


def minimum_sortie(raid: Raid, *seats: Seat) -> int:
    return raid.minimum * (2 if Major.JUDGEMENT in raid.majors(*seats) else 1)


@dataclass(frozen=True, slots=True)
class DealingAmbushes(Phase):
    def enter(self, raid: Raid) -> None:
        seats = raid.in_order()
        majors = seats if raid.options.arcana and raid.options.deck is Deck.TAROT else []
        raid.then(
            Draw(tuple((seat, 0) for seat in seats), ambush=True),
            *map(ShowingAmbushMajor, majors),
            DealingDone(),
        )


@dataclass(frozen=True, slots=True)
class DealingDone(Phase):
    def enter(self, raid: Raid) -> None:
        raid.dealing = False
