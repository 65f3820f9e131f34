"""A tiny game for any number. It is cheap to deal, and asks for every kind of step."""

from copy import copy
from dataclasses import dataclass

from dragonraid.engine import (
    EVERYONE,
    Deal,
    Decide,
    Game,
    IllegalMove,
    Layout,
    Mix,
    Move,
    Over,
    Picture,
    Roll,
    Rules,
    Show,
    Shuffle,
    State,
    View,
    Zone,
)


@dataclass(frozen=True)
class Call(Move):
    number: int

    def __str__(self):
        return str(self.number)


@dataclass(frozen=True)
class ToyView(View):
    scores: tuple[int, ...]

    def layout(self):
        cards = tuple(Picture(face or "") for face in self._known.cards.faces)
        return Layout(f"Round {self.round}", self.scores, (Zone("Cards", cards),))


class ToyState(State):
    """Calls, rolls and cards all score, so that games which differ end differently."""

    def __init__(self, players, rounds):
        super().__init__(tuple(range(players)))
        self.rounds, self.scores, self.gone = rounds, (0,) * players, ()
        self.round = 1
        self._deal()

    def _deal(self):
        seats = self.playing()
        if len(seats) < 2 or self.round > self.rounds:
            self.round = min(self.round, self.rounds)
            ranks = [(s in seats, s in seats and self.scores[s]) for s in self.owners]
            self.step = Over(tuple(1 + sum(o > own for o in ranks) for own in ranks), self.scores)
            return
        self.step, *self.agenda = (
            Deal((("1", "2", "3"),), again=self.round < self.rounds),
            Show(((seats[0], (0, 1)),)),
            Mix(((seats[0], (0, 1)),)),
            Decide(seats[0]),
            Show(((seats[1], (0,)),)),  # It draws a card at which the first seat has peeked.
            *map(Decide, seats[1:]),
            Roll((6,)),
            *[Shuffle((0, 1, 2))] * (self.round == self.rounds),
            Show(((EVERYONE, (0, 1, 2)),)),
        )

    def _score(self, seat, points):
        self.scores = tuple(old + points * (s == seat) for s, old in enumerate(self.scores))

    def _resume(self, rolls):
        self._score(self.playing()[0], sum(rolls))
        if self.agenda:
            self.step, *self.agenda = self.agenda
        else:
            self._score(self.playing()[1], int(self.cards.face(0)))
            self.round += 1
            self._deal()

    def clone(self):
        twin = copy(self)
        twin.cards, twin.events = self.cards.copy(), None
        return twin

    def choices(self):
        return list(map(Call, range(9)))

    def default(self):
        return Call(0)

    def check(self, move):
        if move not in self.choices():
            raise IllegalMove("Call a number below 9.")

    def play(self, move):
        self.check(move)
        self._score(self.step.seat, move.number)
        self._resume(())

    def conceal(self, move):
        return move

    def forfeit(self, seats):
        self.gone += tuple(seats)
        self._deal()

    def call_last_round(self):
        self.rounds = self.round

    def playing(self):
        return [seat for seat in self.owners if seat not in self.gone]

    def summary(self):
        return self.scores

    def conserved(self):
        return (len(self.cards),)

    def guess_unknown(self, random):
        self.cards.guess(range(len(self.cards)), "123", random)

    def _describe(self, **common):
        return ToyView(**common, scores=self.scores)


@dataclass(frozen=True)
class ToyRules(Rules):
    players: int
    rounds: int

    @property
    def settings(self):
        return {"rounds": str(self.rounds)}

    @property
    def owners(self):
        return tuple(range(self.players))

    def start(self, events=None):
        return ToyState(self.players, self.rounds)


class Toy(Game):
    name, title, version, options, bots = "toy", "Toy", 1, (), {}

    def configure(self, setup):
        return ToyRules(setup.players, int(setup.settings.get("rounds", 1)))

    def parse(self, text):
        return Call(int(text))


GAME = Toy()
