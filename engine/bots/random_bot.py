"""The `random` bot picks any choice but resigning, and any amount, with equal chances."""

from random import Random

from ..contract import View
from ..moves import Move, random_move


class RandomBot:
    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View) -> Move:
        return random_move(view.choices, self._random)
