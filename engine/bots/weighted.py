"""A game can judge a position by a weighted sum of what each side has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import exp, fsum
from typing import ClassVar

from ..cards import Seat
from ..contract import Intuition, S, V


class WeightedIntuition(Intuition[S, V], ABC):
    """A seat's odds of winning are e to the power of the weighted sum of its assets."""

    weights: ClassVar[Mapping[str, float]]
    """Each asset has a weight, which `tests/tuning/fit.py` fits to simulated duels."""
    simulations: ClassVar[int]
    """This is the budget for one move."""
    turns: ClassVar[int]
    """A simulation lasts this many turns, counting the present one."""

    def budget(self, view: V) -> int:
        return self.simulations

    def settled(self, state: S, start: V) -> bool:
        return state.round >= start.round + self.turns

    @abstractmethod
    def assets(self, state: S, seat: Seat) -> dict[str, float]:
        """Return the figures by which a seat that is still playing is judged, by name."""

    def judge(self, state: S, seat: Seat) -> float:
        playing = state.playing()
        if seat not in playing:
            return 0
        worth = {each: self._worth(self.assets(state, each)) for each in playing}
        most = max(worth.values())
        return exp(worth[seat] - most) / fsum(exp(each - most) for each in worth.values())

    def _worth(self, assets: dict[str, float]) -> float:
        return fsum([self.weights[name] * amount for name, amount in assets.items()])
