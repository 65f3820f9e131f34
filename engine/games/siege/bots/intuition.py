"""This intuition guides the `expert` bot in Siege. It answers treaties, and starts none."""

from random import Random
from typing import Final

from ....bots.weighted import WeightedIntuition
from ....cards import Seat
from ....moves import Move
from ..cards import VALUE, enemy_of, total
from ..field import CAMP_SIZE, HOME, ROWS
from ..manoeuvres import marches, placings
from ..moves import DRAW, PASS, TUCK, Place
from ..table import GameStage, SiegeTable
from ..view import SiegeView
from .basic import merit
from .rollout import rollout_move

_FADE: Final = 0.8  # A camp's weight shrinks by this factor for each row from the enemy.
_HIGH: Final = 9
_HOPE: Final = 11  # An empty slot in a camp is counted as a card of this value.

_WEIGHTS: Final = {
    "turn": 0.163,
    "cards": 0.316,
    "pips": -0.0298,
    "high_pips": 0.083,
    "deck": 0.0695,
    "best_camp": 0.0127,
    # This adds the squares of the camps' sums, with less weight far from the enemy.
    "mass": 0.141,
    "best_three": 0.0305,
    # This includes the cards in the deck.
    "best_three_ever": 0.179,
    "best_hope": 0.0191,
    # The best camp beats the enemy's best.
    "stronger": -0.129,
    "stronger_ground": 0.026,
    "ground": -0.0216,
    # This grows as a front that nothing can beat nears the enemy's home.
    "siege": 0.171,
    # The seat is winning a fight.
    "winning": -0.19,
}
"""These weigh a seat's assets. Unless their names say otherwise, they count the board."""


class SiegeIntuition(WeightedIntuition[SiegeTable, SiegeView]):
    simulations = 10_000  # Most searches end long before this budget is spent.
    turns = 4
    margin = 0.02
    weights = _WEIGHTS

    def candidates(self, view: SiegeView, random: Random) -> list[Move]:
        if view.phase is GameStage.OPENING:
            return [DRAW]
        if view.phase not in (GameStage.PLACING, GameStage.MARCHING):
            return super().candidates(view, random)
        moves: list[Move] = [*marches(view.field, view.turn), PASS]
        if view.phase is GameStage.PLACING:
            moves += placings(view.field, view.turn)
        moves.sort(key=lambda move: merit(view, move), reverse=True)
        if view.phase is GameStage.PLACING:
            return list(dict.fromkeys(move if isinstance(move, Place) else TUCK for move in moves))
        return moves

    def rollout_move(self, state: SiegeTable, random: Random) -> Move:
        return rollout_move(state)

    def judge(self, state: SiegeTable, seat: Seat) -> float:
        """A lead counts for less as a draw by quiet turns comes near."""
        lead = super().judge(state, seat) - 0.5
        return 0.5 + lead * (1 - state.quiet / state.options.quiet_turns)

    def assets(self, state: SiegeTable, seat: Seat) -> dict[str, float]:
        field, enemy = state.field, enemy_of(seat)
        front, line = field.front(seat) or HOME[seat], field.front(enemy) or HOME[enemy]
        camps, theirs = (list(map(total, field.camps[each])) for each in (seat, enemy))
        pips = sorted(VALUE[face] for camp in field.camps[seat] for face in camp)
        deck = [VALUE[state.cards.face(card)] for card in state.decks[seat]]
        best = max(camps)
        ground, stronger = abs(front - HOME[seat]), best > max(theirs)
        hopes = (total(c) + _HOPE * (CAMP_SIZE - len(c)) for c in field.camps[seat] if c)
        return {
            "turn": state.turn == seat,
            "cards": len(pips),
            "pips": sum(pips),
            "high_pips": sum(max(0, each - _HIGH) for each in pips),
            "deck": len(deck),
            "best_camp": best,
            "mass": sum(c * c * _FADE ** abs(line - row) for row, c in enumerate(camps, 1) if c)
            / 100,
            "best_three": sum(pips[-CAMP_SIZE:]),
            "best_three_ever": sum(sorted(pips + deck)[-CAMP_SIZE:]),
            "best_hope": max(hopes, default=0),
            "stronger": stronger,
            "stronger_ground": stronger * abs(camps.index(best) + 1 - HOME[seat]),
            "ground": ground,
            "siege": (camps[front - 1] >= max(theirs)) / (len(ROWS) - ground),
            "winning": front == line and camps[front - 1] > theirs[front - 1],
        }
