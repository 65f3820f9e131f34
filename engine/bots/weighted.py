"""A judgement that adds up what each side has."""

from abc import ABC, abstractmethod
from math import exp, fsum
from operator import mul
from typing import ClassVar

from ..cards import Seat
from ..contract import Intuition, State, View


class WeightedIntuition(Intuition, ABC):
    """A side's odds of winning are e to the power of its assets' worth."""

    weights: ClassVar[tuple[float, ...]]
    """One for each asset. `tests/tuning/fit.py` fits them to the results of simulated duels."""
    simulations: ClassVar[int]
    """The budget for one move."""
    turns: ClassVar[int]
    """How many turns a simulation lasts, counting the present one."""

    def budget(self, view: View) -> int:
        return self.simulations

    def settled(self, state: State, start: View) -> bool:
        return state.round >= start.round + self.turns

    @abstractmethod
    def assets(self, state: State, seat: Seat) -> tuple[float, ...]:
        """The figures by which a seat that is still playing is judged."""

    def judge(self, state: State, seat: Seat) -> float:
        playing = state.playing()
        if seat not in playing:
            return 0
        worth = {each: fsum(map(mul, self.weights, self.assets(state, each))) for each in playing}
        most = max(worth.values())
        return exp(worth[seat] - most) / fsum(exp(each - most) for each in worth.values())
