"""The `random` bot."""

from random import Random

from ..contract import View
from ..moves import Move, Span


class RandomBot:
    """Picks any choice but resigning, and any amount in a range, with equal chances."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View) -> Move:
        choices = [c for c in view.choices if isinstance(c, Span) or not c.resigns]
        choice = self._random.choice(choices)
        if isinstance(choice, Span):
            return choice.make(self._random.randint(choice.low, choice.high))
        return choice
