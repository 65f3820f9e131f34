"""Who has entered, and in what order they are seeded."""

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
    """That of a bot, which the organiser runs."""
    key: bytes | None
    commitment: bytes | None = None
    own: bool = False
    disqualified: bool = False

    @property
    def checked_in(self) -> bool:
        return bool(self.level or self.commitment)


def seeding(
    founded: Founded, entrants: Sequence[Entrant], started: Seeded | UnsignedSeeding
) -> list[int]:
    """Every entrant, the top seed first. Raises `EventError`."""
    order = sorted(
        range(len(entrants)), key=lambda n: (entrants[n].seed is None, entrants[n].seed or 0)
    )
    if founded.plan.seeding == "rating":
        if len(started.ratings) != len(entrants):
            raise EventError("The seeding does not give every entrant a rating.")
        return sorted(order, key=lambda number: -started.ratings[number])
    if founded.plan.seeding == "roster":
        return order
    commitments = [founded.commitment, *(entrant.commitment for entrant in entrants)]
    return drawn_order([started.value, *started.values], commitments)
