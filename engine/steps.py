"""The one thing that a state needs next. A seat serves `Decide`; a dealer serves the rest."""

from collections.abc import Mapping
from dataclasses import dataclass

from .cards import Card, Face, Seat


@dataclass(frozen=True, slots=True)
class Decide:
    """A seat picks a move."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Deal:
    """All cards are replaced by these piles, each shuffled apart and numbered on from 0."""

    piles: tuple[tuple[Face, ...], ...]
    again: bool = False
    """The next deal will be of the same piles, so a dealer may prepare it during play."""


@dataclass(frozen=True, slots=True)
class Shuffle:
    """These cards get an order that nobody knows."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Show:
    """Each group of hidden cards becomes known to its seat, or to `EVERYONE`."""

    groups: tuple[tuple[int, tuple[Card, ...]], ...]


@dataclass(frozen=True, slots=True)
class Mix:
    """Each seat reorders a group of cards that it knows, which the others then do not."""

    groups: tuple[tuple[Seat, tuple[Card, ...]], ...]


@dataclass(frozen=True, slots=True)
class Roll:
    """One public, uniform number below each of these bounds."""

    bounds: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Over:
    """The result by seat. Places count from 1, and equals share the higher one."""

    places: tuple[int, ...]
    scores: tuple[int, ...]


Step = Decide | Deal | Shuffle | Show | Mix | Roll | Over


def places_by(standings: Mapping[Seat, tuple[int, ...]]) -> tuple[int, ...]:
    """Rank the seats for `Over`. The greatest standing comes first.

    >>> places_by({0: (5,), 1: (9,), 2: (5,), 3: (1,)})
    (2, 1, 2, 4)
    """
    return tuple(
        1 + sum(other > standings[seat] for other in standings.values())
        for seat in range(len(standings))
    )
