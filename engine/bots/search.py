"""The `expert` bot: a search over states that are dealt anew from one seat's view.

A simulation plays one candidate move in one imagined world, lets every seat go on by reflex, and
judges where that leads. All candidates meet the same worlds and the same dice, so luck cancels
between them. The worse candidates drop out as the budget is spent (successive halving), and the
search stops early once the leader has clearly beaten the rest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist, fsum
from operator import sub
from random import Random
from typing import Final

from ..contract import Game, Intuition, View
from ..dealer import SeededDealer
from ..errors import IllegalMove
from ..moves import Move
from ..steps import Decide

MAX_SIMULATIONS: Final = 10_000  # Since a level may come from a peer. In a duel it takes seconds.
_MAX_DECISIONS: Final = 1000  # In one simulation, since a game need not end between reflexes.
# No move counts as beaten before it has met this many worlds, and the budget over `_PATIENCE`.
_FEWEST_WORLDS: Final = 3
_PATIENCE: Final = 16


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What a search makes of one move."""

    move: Move
    value: float
    """The estimated share of the win, from 0 to 1. It compares with the others of its search."""
    simulations: int


def appraise(
    game: Game,
    view: View,
    random: Random,
    simulations: int | None = None,
    including: Iterable[Move] = (),
) -> list[Appraisal]:
    """The moves that the search tried for the deciding seat, the best first.

    `simulations` is the budget, by default the game's own. Each move of `including` gets as many
    as the best, on top of that. Raises `IllegalMove` if one of them is illegal or the view's seat
    is not deciding, and `ValueError` for a budget outside 1 to `MAX_SIMULATIONS`.
    """
    if simulations is not None and not 1 <= simulations <= MAX_SIMULATIONS:
        raise ValueError(f"a search takes 1 to {MAX_SIMULATIONS} simulations, not {simulations}")
    if not view.choices:
        raise IllegalMove("This seat is not asked to move now.")
    including = tuple(including)
    for move in including:
        view.check(move)
    return _Search(game, view, random).run(simulations, including)


class ExpertBot:
    def __init__(self, game: Game, random: Random, simulations: int | None = None) -> None:
        self._game, self._random, self._simulations = game, random, simulations

    def choose(self, view: View) -> Move:
        search = _Search(self._game, view, self._random)
        if len(search.candidates) == 1:
            return search.candidates[0]
        return search.run(self._simulations)[0].move


class _Search:
    """One decision. It is given a view and nothing else, so it cannot peek."""

    def __init__(self, game: Game, view: View, random: Random) -> None:
        assert view.seat is not None
        self._view, self._seat, self._random = view, view.seat, random
        self._intuition = (game.intuition or Intuition)(game)
        self.candidates = self._intuition.candidates(view, random)
        self._results: dict[Move, list[float]] = {}
        """Those at one index come from one world."""

    def run(self, budget: int | None, including: Sequence[Move] = ()) -> list[Appraisal]:
        budget = budget or self._intuition.budget(self._view)
        # Halving needs about two simulations for each candidate that it starts with.
        running = self.candidates[: max(min(2, budget), budget // 2)]
        width, spent, worlds = len(running), 0, 0
        enough = max(_FEWEST_WORLDS, budget // _PATIENCE)
        while spent + len(running) <= budget:
            self._try_a_world(tried := dict.fromkeys([*running, *including]))
            spent, worlds = spent + len(running), worlds + 1
            # The field halves with each equal part of the budget, down to two at its end.
            room = round(2 * (width / 2) ** (1 - spent / budget))
            leader, *others = running = self._best_first(running)[:room]
            if worlds >= enough:
                running = [leader, *(move for move in others if self._may_beat(move, leader))]
            if len(running) == 1 and (worlds >= enough or len(tried) == 1):
                break
        return self._appraisals(self._best_first([running[0], *including])[0])

    def _try_a_world(self, moves: Iterable[Move]) -> None:
        intuition, view = self._intuition, self._view
        world, seed = intuition.imagine(view, self._random), self._random.getrandbits(30)
        for move in moves:
            state, dealer, rollout_random = (
                world.clone(),
                SeededDealer(Random(seed)),
                Random(seed + 1),
            )
            state.play(move)
            for _ in range(_MAX_DECISIONS):
                if not isinstance(dealer.run(state), Decide) or intuition.settled(state, view):
                    break
                state.play(intuition.rollout_move(state, rollout_random))
            measure = intuition.judge if isinstance(dealer.run(state), Decide) else intuition.share
            self._results.setdefault(move, []).append(measure(state, self._seat))

    def _score(self, move: Move) -> float:
        """Its mean, less a margin that fades as its simulations grow in number."""
        results = self._results[move]
        margin = 0 if move == self.candidates[0] else self._intuition.margin
        return (fsum(results) - margin) / len(results)

    def _may_beat(self, move: Move, leader: Move) -> bool:
        """Whether it trails by less than two standard errors. One that always ties may not."""
        gaps = list(map(sub, self._results[leader], self._results[move]))
        mean = fsum(gaps) / len(gaps)
        return mean < 2 * dist(gaps, [mean] * len(gaps)) / len(gaps)

    def _best_first(self, moves: Iterable[Move]) -> list[Move]:
        return sorted(moves, key=self._score, reverse=True)

    def _appraisals(self, best: Move) -> list[Appraisal]:
        """Each move is set against the best in the worlds that both have met."""
        top = fsum(self._results[best]) / len(self._results[best])
        appraisals = []
        for move, results in self._results.items():
            loss = max(0, fsum(self._results[best][: len(results)]) - fsum(results)) / len(results)
            appraisals.append(Appraisal(move, max(0.0, top - loss), len(results)))
        return sorted(appraisals, key=lambda each: (each.move != best, -each.value))
