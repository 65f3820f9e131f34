"""Positions use the sample set. A seat has the keys of a position file, and a Page as Hero."""

from pathlib import Path

import pytest

from dragonraid.engine import IllegalMove
from dragonraid.engine.games.grindea.moves import Spot
from dragonraid.engine.position import run_to_decision
from dragonraid.engine.registry import find_game

GAME = find_game("grindea")
SAMPLE_SET = Path(__file__).with_name("sample_set.toml").read_text("utf-8")


class Position:
    def __init__(self, first=(), second=(), turn=3):
        seats = [self._seat(dict(seat)) for seat in (first, second)]
        self.puzzle = GAME.puzzle({"cards": SAMPLE_SET, "turn": turn, "seats": seats})
        self.state = self.puzzle.state
        self.state.events = []

    @staticmethod
    def _seat(seat):
        seat = {"hero": "Page", "deck": ["Coin"] * 5} | seat
        for spot in (spot for spot in Spot if spot.word in seat):
            given = seat[spot.word]
            usual = {"card": "Page"} if spot is Spot.HERO else {"drop": ["Big Gem"]}
            seat[spot.word] = usual | ({"card": given} if isinstance(given, str) else given)
        return seat

    def play(self, moves):
        for text in moves.split(";"):
            self.state.play(GAME.parse(text))
            run_to_decision(self.puzzle)
        return self

    def refusal(self, move):
        assert move.lower() not in (str(choice).lower() for choice in self.state.choices())
        with pytest.raises(IllegalMove) as refused:
            self.state.play(GAME.parse(move))
        return str(refused.value)

    def __getitem__(self, key):
        return self.puzzle.outcome()[key]


@pytest.fixture
def position():
    return Position


@pytest.fixture
def sample_set():
    return SAMPLE_SET
