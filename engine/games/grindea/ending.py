"""Rules 8 and 9: how a game ends, and the last check of its claims."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from ...cards import Seat
from ...events import Tone, Who
from ...steps import Over, Step
from .claims import catch_liars, open_claims, turn_up
from .duel import SEATS, Duel, Ending, Phase

_LEAVING: Final = (Ending.RESIGNATION, Ending.FALSE_CLAIM, Ending.FORFEIT)


def conclude(duel: Duel, ending: Ending, losers: Collection[Seat]) -> None:
    """End the game so, provided that every claim still open proves true."""
    duel.agenda[:] = [Reckoning(ending, frozenset(losers))]


def disqualify(duel: Duel, ending: Ending, losers: Collection[Seat]) -> None:
    """End the game at once: these seats can no longer be asked to unlock a card."""
    duel.agenda[:] = [Result(ending, frozenset(losers))]


@dataclass(frozen=True, slots=True)
class Reckoning(Phase):
    """Whatever was laid face down is turned up. One who resigns stays for this."""

    ending: Ending
    losers: frozenset[Seat]

    def enter(self, duel: Duel) -> Step | None:
        if claims := open_claims(duel):
            return turn_up(claims)
        duel.then(Result(self.ending, self.losers))
        return None

    def resume(self, duel: Duel, rolls: Sequence[int]) -> None:
        claims = open_claims(duel)
        for claim in claims:
            duel.relate(claim.revelation(duel.faces(claim.cards)), Tone.ASIDE)
        if liars := catch_liars(duel, claims):
            disqualify(duel, Ending.FALSE_CLAIM, liars)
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
