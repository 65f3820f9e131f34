"""What the search asks of a game, with answers that suit any game."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, Final

from ..cards import Seat
from ..contract import Game, State, View
from ..moves import Move, Span
from ..steps import Decide, Over
from .random_bot import RandomBot


class Intuition:
    """Quick guesses that guide a search. A game overrides those that it can make better.

    As it stands, it has the game's `basic` bot, or else `random`, play each simulation out.
    """

    doubt: ClassVar[float] = 1.0
    """The wins, summed over its simulations, by which a move must beat the first candidate."""

    def __init__(self, game: Game) -> None:
        self._make_bot = game.bots.get("basic", RandomBot)

    def budget(self, view: View) -> int:
        """The simulations for a move, unless a level says. They should take about a second."""
        return 50

    def candidates(self, view: View, random: Random) -> list[Move]:
        """The legal moves that deserve a trial, the most promising first."""
        others = list(_sampled(view))
        random.shuffle(others)
        return list(dict.fromkeys([self._make_bot(random).choose(view), *others]))

    def imagine(self, view: View, random: Random) -> State:
        """A whole state that fits the view. Likelier ones should come up more often."""
        return view.imagine(random)

    def reflex(self, state: State, random: Random) -> Move:
        """The deciding seat's move in a simulation. It must rest only on what that seat sees."""
        assert isinstance(state.step, Decide)
        return self._make_bot(random).choose(state.view(state.step.seat))

    def settled(self, state: State, start: View) -> bool:
        """Whether a simulation from `start` has come far enough to be judged at this decision."""
        return False

    def judge(self, state: State, seat: Seat) -> float:
        """The seat's likely share of the win in an unfinished game, from 0 to 1."""
        playing = {state.owners[other] for other in state.playing()}
        return (state.owners[seat] in playing) / len(playing)

    def share(self, state: State, seat: Seat) -> float:
        """The seat's share of the win in a finished game."""
        assert isinstance(state.step, Over)
        places = zip(state.owners, state.step.places, strict=True)
        winners = {owner for owner, place in places if place == 1}
        return (state.owners[seat] in winners) / len(winners)


_AMOUNTS: Final = 4  # Tried of each span, evenly spread from its least to its greatest.


def _sampled(view: View) -> Iterator[Move]:
    for choice in view.choices:
        if isinstance(choice, Span):
            width = choice.high - choice.low
            yield from (
                choice.make(choice.low + width * step // (_AMOUNTS - 1)) for step in range(_AMOUNTS)
            )
        elif not choice.resigns:
            yield choice
