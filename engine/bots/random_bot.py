"""The `random` bot."""

from random import Random

from ..contract import View
from ..moves import Move, random_move


class RandomBot:
    """Picks any choice but resigning, and any amount in a range, with equal chances."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View) -> Move:
        return random_move(view.choices, self._random)
