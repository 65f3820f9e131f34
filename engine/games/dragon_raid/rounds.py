"""Sections 2 and 3: the order of a round, and what follows one."""

from dataclasses import dataclass
from functools import lru_cache

from ...cards import Seat
from ...events import Tone
from ...steps import Step
from .dealing import DealingAmbushes, Exchanging, ShowingMajors, Shuffling, Sortieing
from .hidden import Mixing, Unveiling
from .leaving import put_out_empty_armies, result
from .raid import Phase, Raid, Status
from .tally import Showdown, award_uncontested
from .turn import Offering, Turn


@dataclass(frozen=True, slots=True)
class Opening(Phase):
    """A round starts, unless the game is over."""

    def enter(self, raid: Raid) -> None:
        if raid.round != raid.last_round:
            put_out_empty_armies(raid)
        if raid.round == raid.last_round or len(raid.camps_of(raid.playing())) <= raid.survivors:
            raid.then(Ending())
            return
        raid.set_status(raid.playing(), Status.IN_ROUND)
        if raid.round:
            raid.first = raid.in_order(raid.first)[-1] if raid.options.teams else _next(raid)
        options = raid.options
        rises = len(raid.status) - len(raid.in_round)
        rises += raid.round // options.raise_every if options.raise_every else 0
        raid.minimum = options.sortie + options.sortie_step * rises
        raid.opening_armies = tuple(raid.armies)
        raid.round += 1
        raid.tell(
            "Round {}: the minimum Sortie is {}.", raid.round, raid.minimum, tone=Tone.HEADING
        )
        _deal(raid)


@dataclass(frozen=True, slots=True)
class Closing(Phase):
    """What happens when the agenda is empty: the round ends, or is dealt again (2.7)."""

    def enter(self, raid: Raid) -> None:
        if raid.dealing:
            raid.tell("The cards are locked, so the round is dealt again.")
            _clear_table(raid)
            _deal(raid)
            return
        if raid.battle:
            award_uncontested(raid)
        raid.tell("Round {} is over.", raid.round, tone=Tone.VERDICT)
        _clear_table(raid)
        raid.then(Opening())


@dataclass(frozen=True, slots=True)
class Ending(Phase):
    def enter(self, raid: Raid) -> Step:
        return result(raid)


def _next(raid: Raid) -> int:
    return raid.in_order((raid.first + 1) % len(raid.status))[0]


def _deal(raid: Raid) -> None:
    raid.dealing = True
    raid.then(*_phases(raid.in_order(), raid.options.arcana))


@lru_cache
def _phases(seats: tuple[Seat, ...], arcana: bool) -> tuple[Phase, ...]:
    def with_majors(*phases: Phase) -> tuple[Phase, ...]:
        return phases if arcana else ()

    return (
        Shuffling(),
        *map(Exchanging, seats),
        Mixing(),
        *with_majors(*map(ShowingMajors, seats), Mixing()),
        *map(Sortieing, seats),
        DealingAmbushes(),
        *with_majors(Unveiling(), *map(Offering, seats)),
        *map(Turn, seats),
        Showdown(),
    )


def _clear_table(raid: Raid) -> None:
    for seat in range(len(raid.status)):
        raid.discard_all(seat)
        raid.sorties[seat] = 0
    raid.discards += (posted.card for posted in raid.post)
    raid.post = ()
    raid.turn = raid.last_clash = None
    raid.newcomers = raid.spent = frozenset()
    raid.used = frozenset()
