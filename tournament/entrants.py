"""The entrants of an event, and the order in which they are seeded."""

from collections.abc import Sequence
from dataclasses import dataclass

from .draw import drawn_order
from .errors import EventError
from .minutes import Founded, Seeded, UnsignedSeeding


@dataclass(slots=True)
class Entrant:
    name: str
    seed: int | None
    level: str
    """The level of a bot, which the organiser runs. It is empty for a person."""
    key: bytes | None
    commitment: bytes | None = None
    own: bool = False
    """Whether the entrant plays with a key from the organiser's own data folder."""
    disqualified: bool = False

    @property
    def checked_in(self) -> bool:
        return bool(self.level or self.commitment)


def seeding(
    founded: Founded, entrants: Sequence[Entrant], seeded: Seeded | UnsignedSeeding
) -> list[int]:
    """Return every entrant's number, the top seed first. A false seeding raises `EventError`."""
    unseeded_last = [(each.seed is None, each.seed or 0) for each in entrants]
    order = sorted(range(len(entrants)), key=unseeded_last.__getitem__)
    if founded.plan.seeding == "rating":
        if len(seeded.ratings) != len(entrants):
            raise EventError("The seeding does not give every entrant a rating.")
        return sorted(order, key=lambda number: -seeded.ratings[number])
    if founded.plan.seeding == "roster":
        return order
    commitments = [founded.commitment, *(entrant.commitment for entrant in entrants)]
    return drawn_order([seeded.value, *seeded.values], commitments)
