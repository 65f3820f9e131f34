"""Rules 8 and 9: how a game ends, and the last check of its claims."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from ...cards import Seat
from ...events import Tone, Who
from ...steps import Over, Step
from .claims import Claim, catch_liars, open_claims, turn_up
from .duel import SEATS, Duel, Ending, Phase

_LEAVING: Final = (Ending.RESIGNATION, Ending.FALSE_CLAIM, Ending.FORFEIT)


def conclude(duel: Duel, ending: Ending, losers: Collection[Seat]) -> None:
    """End the game so, provided that every claim still open proves true."""
    duel.agenda[:] = [Reckoning(ending, frozenset(losers), tuple(open_claims(duel)))]


def disqualify(duel: Duel, ending: Ending, seats: Collection[Seat]) -> None:
    """Put these seats out. Whoever remains wins, provided that their own claims prove true."""
    duel.gone |= frozenset(seats)
    conclude(duel, ending, duel.gone)


def expose(duel: Duel, liars: frozenset[Seat]) -> None:
    """End the game against these liars, when every claim that can be checked has been."""
    duel.agenda[:] = [Result(Ending.FALSE_CLAIM, duel.gone | liars)]


@dataclass(frozen=True, slots=True)
class Reckoning(Phase):
    """Whatever was laid face down is turned up. One who resigns stays for this."""

    ending: Ending
    losers: frozenset[Seat]
    claims: tuple[Claim, ...]

    def enter(self, duel: Duel) -> Step | None:
        if self.claims:
            return turn_up(self.claims)
        duel.then(Result(self.ending, self.losers))
        return None

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        for claim in self.claims:
            duel.relate(claim.revelation(duel.faces(claim.cards)), Tone.ASIDE)
        if liars := catch_liars(duel, self.claims):
            expose(duel, liars)
        else:
            duel.then(Result(self.ending, self.losers))


@dataclass(frozen=True, slots=True)
class Result(Phase):
    ending: Ending
    losers: frozenset[Seat]
    """Both seats, in a draw."""

    def enter(self, duel: Duel) -> Step:
        duel.ending, duel.turn = self.ending, None
        if self.ending in _LEAVING:
            duel.gone = self.losers
        winners = [seat for seat in SEATS if seat not in self.losers]
        if winners:
            duel.tell("{} wins.", Who(winners[0]))
        else:
            duel.tell("The game is a draw.")
        places = (1 + len(winners) if seat in self.losers else 1 for seat in SEATS)
        return Over(tuple(places), duel.scores())
