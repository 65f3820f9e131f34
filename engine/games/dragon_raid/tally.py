"""Rule 3.8: who takes the Battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...cards import Face, Seat
from ...events import count, who
from ...steps import Roll, Step
from .cards import VALUE
from .hidden import TurningUp
from .options import Options
from .poker import PokerHand, best_hand
from .raid import Phase, Raid, TallyRow


def score(faces: Sequence[Face], options: Options) -> tuple[PokerHand | None, int]:
    """The greater score wins."""
    hand = best_hand(faces) if options.scoring == "poker" else None
    return hand, sum(VALUE[face] for face in faces)


@dataclass(frozen=True, slots=True)
class Showdown(Phase):
    def enter(self, raid: Raid) -> None:
        raid.turn = raid.last_clash = None
        cards = (card for s in raid.in_order() for card in raid.hands[s] + raid.ambushes[s])
        raid.then(TurningUp(tuple(cards)), Tallying())


@dataclass(frozen=True, slots=True)
class Tallying(Phase):
    def enter(self, raid: Raid) -> None:
        rows, scores = [], []
        for seats in _by_camp(raid, raid.in_order()):
            zones = (raid.fields, raid.hands, raid.ambushes)
            faces = raid.faces(card for seat in seats for zone in zones for card in zone[seat])
            hand, total = score(faces, raid.options)
            rows.append(TallyRow(seats, faces, total, hand.name if hand else None, won=0))
            scores.append((hand, total))
            worth = f"{hand.name}, {total}" if hand else total
            names = " and ".join("{}" for _ in seats)
            raid.tell(
                f"Tally for {names}: {{}} = {{}}.", *map(who, seats), faces or "no cards", worth
            )
        raid.tally = tuple(rows)
        best = max(scores)
        tied = [row.seats[0] for row, own in zip(rows, scores, strict=True) if own == best]
        _share_battle(raid, tied)


@dataclass(frozen=True, slots=True)
class Cutting(Phase):
    """Tied players cut for the Soldiers that could not be shared."""

    seats: tuple[Seat, ...]

    def enter(self, raid: Raid) -> Step | None:
        seats = self._cutters(raid)
        if len(seats) > 1:
            return Roll((len(raid.options.cut_deck),) * len(seats))
        for seat in seats:
            _award(raid, seat, raid.battle)
        return None

    def resume(self, raid: Raid, rolls: Sequence[int]) -> None:
        cuts = {
            s: raid.options.cut_deck[r] for s, r in zip(self._cutters(raid), rolls, strict=True)
        }
        for seat, face in cuts.items():
            raid.tell("{} cuts {}.", who(seat), (face,))
        high = max(VALUE[face] for face in cuts.values())
        raid.then(Cutting(tuple(seat for seat, face in cuts.items() if VALUE[face] == high)))

    def _cutters(self, raid: Raid) -> list[Seat]:
        return [seat for seat in self.seats if raid.present(seat)]


def award_uncontested(raid: Raid) -> None:
    """2.4: the last one in the round takes the Battle without a tally.

    If forfeits have left nobody in it, those who withdrew share what can be shared.
    """
    camps = _by_camp(raid, raid.in_order() or raid.playing())
    raid.tally = tuple(TallyRow(seats, (), 0, None, won=0) for seats in camps)
    share = raid.battle // max(1, len(camps))
    for seats in camps:
        _award(raid, seats[0], share)


def _share_battle(raid: Raid, winners: list[Seat]) -> None:
    share, remainder = divmod(raid.battle, len(winners))
    for seat in winners:
        _award(raid, seat, share)
    if remainder:
        raid.then(Cutting(tuple(winners)))


def _award(raid: Raid, seat: Seat, soldiers: int) -> None:
    raid.pay_battle(seat, -soldiers)
    raid.tally = tuple(
        row._replace(won=row.won + soldiers) if seat in row.seats else row for row in raid.tally
    )
    raid.tell("{} takes {} from the Battle.", who(seat), count(soldiers, "Soldier"))


def _by_camp(raid: Raid, seats: Sequence[Seat]) -> list[tuple[Seat, ...]]:
    return [tuple(s for s in seats if raid.camps[s] == camp) for camp in raid.camps_of(seats)]
