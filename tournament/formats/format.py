"""What every format provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..tables import Contest, Stages


class Format(ABC):
    def __init__(self, contest: Contest) -> None:
        self.contest = contest

    @abstractmethod
    def pair_stages(self) -> Stages[None]:
        """Pair stage after stage until the event is over."""

    @abstractmethod
    def merits(self) -> dict[int, tuple[int, ...]]:
        """A greater merit is a better place, and equals share one."""

    @abstractmethod
    def armies(self) -> dict[int, int]:
        """The Soldiers to show beside each entrant's place."""

    def points(self) -> dict[int, float]:
        """In a format that has them."""
        return {}


def snake(ranked: Sequence[int], count: int) -> list[list[int]]:
    """Deal entrants to and fro into groups that differ in size by one at most."""
    groups: list[list[int]] = [[] for _ in range(count)]
    for rank, entrant in enumerate(ranked):
        row, column = divmod(rank, count)
        groups[-1 - column if row % 2 else column].append(entrant)
    return groups
