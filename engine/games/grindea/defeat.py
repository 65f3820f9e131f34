"""Rule 7: defeated characters, their drops, and the bag."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ...agenda import Effect as Plan
from ...cards import Card, Seat
from ...events import Who
from ...moves import Move
from ...steps import Step
from .cards import BAG_SIZE, Loot
from .claims import DropClaim, catch_liars, turn_up
from .combat import summoned
from .duel import SEATS, Decision, Duel, Ending, Phase, Question
from .ending import conclude, disqualify
from .moves import Discard, Spot
from .reports import listed, sentence, whose


@dataclass(frozen=True, slots=True)
class Settling(Phase):
    """Whoever is at 0 HP falls."""

    def enter(self, duel: Duel) -> Step | None:
        if losers := [seat for seat in SEATS if not duel.parties[seat][Spot.HERO].hp]:
            for seat in losers:
                duel.tell("{}'s Hero falls.", Who(seat))
            conclude(duel, Ending.KNOCKOUT, losers)
            return None
        fallen = _fallen(duel)
        return turn_up(list(fallen.values())) if fallen else None

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        fallen = _fallen(duel)
        for claim in fallen.values():
            drop = listed(duel.faces(claim.cards))
            duel.relate(sentence(whose(claim.seat, claim.fighter), " falls, and drops ", drop, "."))
        if liars := catch_liars(duel, list(fallen.values())):
            disqualify(duel, Ending.FALSE_CLAIM, liars)
            return
        for seat, spot in fallen:
            fighter = duel.parties[seat].pop(spot)
            duel.discards[seat].append(fighter.card)
            duel.bags[1 - seat] += fighter.drop
        duel.then(*map(Discarding, SEATS))


@dataclass(frozen=True, slots=True)
class Discarding(Decision):
    question = Question.DISCARD
    expected = f"First discard from your bag until it holds {BAG_SIZE} loot (rule 7)."

    def asked(self, duel: Duel) -> bool:
        return len(duel.bags[self.seat]) > BAG_SIZE

    def choices(self, duel: Duel) -> list[Move]:
        loot = duel.card_set.only(Loot, duel.known(duel.bags[self.seat]))
        return [*map(Discard, sorted(loot, key=lambda face: bool(duel.card_set.effects(face))))]

    def plan(self, duel: Duel, move: Move) -> Plan | None:
        if not isinstance(move, Discard):
            return None
        return partial(self._discard, duel, duel.find(duel.bags[self.seat], move.card, "bag"))

    def _discard(self, duel: Duel, card: Card) -> None:
        duel.discard_from_bag(self.seat, card)
        duel.tell("{} discards {} from a full bag.", Who(self.seat), (duel.cards.face(card),))
        duel.then(self)


def _fallen(duel: Duel) -> dict[tuple[Seat, Spot], DropClaim]:
    return {
        (seat, spot): DropClaim(seat, party[spot])
        for seat, party in enumerate(duel.parties)
        for spot in summoned(party)
        if not party[spot].hp
    }
