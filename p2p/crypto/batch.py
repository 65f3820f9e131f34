"""Many equations between points, checked as one (Bellare, Garay and Rabin, 1998).

Each is a sum of terms that must vanish, already multiplied by a random weight of the verifier's
own, so that false ones cannot cancel. A point that several share is then multiplied only once.
Shuffles share many: all use the same generators, and each starts from the cards of the last.
"""

from collections.abc import Callable, Iterable
from typing import Final, Self

from .group import ORDER, Point, Term, public_sum

_MAX_POINTS: Final = 4096  # About sixteen rounds of a duel, in a megabyte.

Check = Callable[[Iterable[Term]], bool]


def vanishes(terms: Iterable[Term]) -> bool:
    return not public_sum(terms)


class FalseBatch(Exception):
    """One of the equations is false, so nothing that was done on their word counts."""


class Batch:
    """A context that raises `FalseBatch`, at the latest as it is left, in place of any error."""

    def __init__(self) -> None:
        self._scalars: dict[Point, int] = {}

    def add(self, terms: Iterable[Term]) -> bool:
        """A `Check` that takes the equation's word for now."""
        scalars = self._scalars
        for scalar, point in terms:
            scalars[point] = (scalars.get(point, 0) + scalar) % ORDER
        if len(scalars) > _MAX_POINTS:
            self._settle()
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception | None):  # An interrupt may have cut an equation in half.
            self._settle()

    def _settle(self) -> None:
        scalars, self._scalars = self._scalars, {}
        if not vanishes((scalar, point) for point, scalar in scalars.items()):
            raise FalseBatch
