"""A tiny game that asks for the steps which Dragon Raid never does: a peek, and a reshuffle."""

from copy import copy
from dataclasses import dataclass
from typing import ClassVar

from dragonraid.engine import (
    EVERYONE,
    Deal,
    Decide,
    Game,
    IllegalMove,
    Move,
    Over,
    Rules,
    Show,
    Shuffle,
    State,
    View,
)

SCRIPT = (
    Deal((("1", "2", "3", "4"),)),
    Show(((0, (0, 1)),)),
    Decide(0),
    Show(((1, (0,)),)),  # Seat 1 draws a card at which seat 0 has peeked.
    Decide(1),
    Shuffle((0, 1, 2, 3)),
    Show(((EVERYONE, (0, 1, 2, 3)),)),
)


@dataclass(frozen=True)
class Go(Move):
    def __str__(self):
        return "go"


class ToyState(State):
    def __init__(self):
        super().__init__((0, 1))
        self.at, self.step, self.gone = 0, SCRIPT[0], ()

    def clone(self):
        twin = copy(self)
        twin.cards, twin.events = self.cards.copy(), None
        return twin

    def choices(self):
        return [Go()]

    def default(self):
        return Go()

    def check(self, move):
        if not isinstance(self.step, Decide):
            raise IllegalMove("Nobody is asked.")

    def play(self, move):
        self.check(move)
        self._resume(())

    def conceal(self, move):
        return move

    def forfeit(self, seats):
        self.gone = tuple(seats)
        self.step = Over(tuple(1 + (seat in seats) for seat in (0, 1)), (0, 0))

    def call_last_round(self):
        """It has only one."""

    def playing(self):
        return [seat for seat in (0, 1) if seat not in self.gone]

    def summary(self):
        return (self.at,)

    def conserved(self):
        return (len(self.cards),)

    def guess_unknown(self, random):
        raise NotImplementedError

    def _resume(self, rolls):
        self.at += 1
        if self.at < len(SCRIPT):
            self.step = SCRIPT[self.at]
        else:
            mine, yours = (int(self.cards.face(card)) for card in (0, 1))
            self.step = Over((1 + (mine < yours), 1 + (yours < mine)), (mine, yours))

    def _describe(self, **common):
        return View(**common)


class ToyRules(Rules):
    settings: ClassVar = {}
    owners = (0, 1)

    def start(self, events=None):
        return ToyState()


class Toy(Game):
    name, title, version, options = "toy", "Toy", 1, ()
    bots: ClassVar = {}

    def configure(self, setup):
        return ToyRules()

    def usual_players(self, settings):
        return 2

    def parse(self, text):
        return Go()

    def puzzle(self, position):
        raise NotImplementedError
