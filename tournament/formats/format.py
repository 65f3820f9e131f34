"""The base class of every tournament format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..tables import Contest, Stages


class Format(ABC):
    """Decides who plays whom in each stage, and how the entrants are ranked."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest

    @abstractmethod
    def pair_stages(self) -> Stages[None]:
        """Pair stage after stage until the event is over."""

    @abstractmethod
    def merits(self) -> dict[int, tuple[int, ...]]:
        """Return a sort key for each entrant. A greater key ranks higher, and equal keys tie."""

    @abstractmethod
    def armies(self) -> dict[int, int]:
        """Return the number of Soldiers to show beside each entrant's place."""

    def points(self) -> dict[int, float]:
        """Return each entrant's points, if the format has points."""
        return {}


def snake(ranked: Sequence[int], count: int) -> list[list[int]]:
    """Deal entrants to and fro into `count` groups, which evens out their size and strength.

    >>> snake(range(7), 3)
    [[0, 5, 6], [1, 4], [2, 3]]
    """
    groups: list[list[int]] = [[] for _ in range(count)]
    for rank, entrant in enumerate(ranked):
        row, column = divmod(rank, count)
        groups[-1 - column if row % 2 else column].append(entrant)
    return groups
