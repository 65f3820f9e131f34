"""Rule 9: leaving, and the places at the end."""

from collections.abc import Collection

from ...cards import Seat
from ...events import Tone, Who
from ...steps import Over, Step
from .war import Phase, War


class Ending(Phase):
    def enter(self, war: War) -> Step:
        standings = [side.standing(war.options.supports_score) for side in war.sides]
        ranks: dict[Seat, tuple[int, ...]] = {s: (2, *standings[s]) for s in war.playing()}
        war.tell("The war is over.", tone=Tone.HEADING)
        for seat in ranks:
            war.tell("{}: units {}, graveyard {}, resources {}.", Who(seat), *standings[seat])
        ranks |= {seat: (1, when) for when, seat in enumerate(war.resigned)}
        ranks |= dict.fromkeys(war.forfeited, (0,))
        places = (1 + sum(other > ranks[seat] for other in ranks.values()) for seat in war.owners)
        return Over(tuple(places), tuple(standing.units for standing in standings))


def resign(war: War, seat: Seat) -> None:
    war.tell("{} resigns.", Who(seat))
    # Leaving must not keep alive a game that this seat's empty deck has ended.
    war.last_called = war.last_turn
    war.resigned += (seat,)
    _disband(war, seat)


def forfeit(war: War, seats: Collection[Seat]) -> None:
    """Their keys lock every deck for good, so the game ends as it stands."""
    war.forfeited, war.fights = tuple(sorted(seats)), ()
    for seat in war.forfeited:
        war.tell("{} forfeits.", Who(seat))
        _disband(war, seat)
    war.agenda = [Ending()]


def _disband(war: War, seat: Seat) -> None:
    side = war.sides[seat]
    while side.units:
        side.bury(0)
