"""Who has entered, and in what order they are seeded."""

from collections.abc import Sequence
from dataclasses import dataclass

from dragonraid.p2p.crypto.hashing import Coins, digest

from .errors import EventError
from .minutes import Founded, Started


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


def commit(value: bytes) -> bytes:
    return digest("draw commitment", value)


def seeding(founded: Founded, entrants: Sequence[Entrant], started: Started) -> list[int]:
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
    values = [started.value, *started.values]
    commitments = [founded.commitment, *(entrant.commitment for entrant in entrants)]
    if len(values) != len(commitments) or any(
        value and commit(value) != commitment
        for value, commitment in zip(values, commitments, strict=True)
    ):
        raise EventError("A part of the draw differs from its commitment.")
    return Coins(digest("draw", *(value or b"" for value in values))).permutation(len(entrants))
