"""The environment puts a game behind PettingZoo's turn-based (AEC) interface."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..contract import Setup, View
from ..dealer import SeededDealer
from ..errors import IllegalMove, SetupError
from ..moves import Move, Span
from ..registry import MAIN_GAME, find_game
from ..steps import Decide, Over
from .features import Feature, features
from .slots import slot
from .spelling import ACTIONS, DONE, Spelling

Observation = dict[str, NDArray[Any]]

_FEATURES: Final = 8192
_BOUND: Final = 32  # No pile has so many equal cards that clipping to this loses anything of note.


class GameEnv(AECEnv[str, Observation, Any], EzPickle):
    """This is a PettingZoo environment in which each agent is a player, and sees only their view.

    An agent takes one step for each word of its move that is not forced. The only reward comes at
    the end: the share of the others that it beat, less the share that beat it. After `max_moves`
    moves the game is truncated with no reward. Resigning spoils exploration, so it is offered only
    if `resigning` is true. A wrong game, setting or render mode raises `SetupError`.

    >>> sorted(GameEnv("siege").meanings().values())
    ['draw', 'treaty']
    """

    def __init__(
        self,
        game: str = MAIN_GAME,
        players: int | None = None,
        settings: Mapping[str, str] | None = None,
        *,
        material: str = "",
        resigning: bool = False,
        max_moves: int = 10_000,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            game,
            players,
            settings,
            material=material,
            resigning=resigning,
            max_moves=max_moves,
            render_mode=render_mode,
        )
        if render_mode not in (None, "ansi"):
            raise SetupError(f"The only render_mode is 'ansi', not {render_mode!r}.")
        self.game, typed = find_game(game), {k: str(v) for k, v in (settings or {}).items()}
        players = self.game.usual_players(typed) if players is None else players
        self._rules = self.game.configure(Setup(players, typed, material=material))
        self._resigning, self._max_moves, self.render_mode = resigning, max_moves, render_mode
        self.metadata = {
            "name": f"{self.game.name.replace('-', '_')}_v{self.game.version}",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{number}" for number in range(players)]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._random = Random()
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None  # type: ignore[assignment]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._state, self._moves = self._rules.start(), 0
        self._advance()

    def step(self, action: int | None) -> None:
        """Add a word to the agent's move. A masked action raises `IllegalMove` and does nothing."""
        if self._spelling is None:
            return self._was_dead_step(action)
        if action is None or int(action) not in self._spelling.offered:
            raise IllegalMove(f"The action {action} is not one of {self.meanings()}.")
        if (move := self._spelling.say(int(action))) is not None:
            self._state.play(move)
            self._moves += 1
            self._advance()

    def observe(self, agent: str) -> Observation:
        """Encode the agent's view. One that is not asked gets action 0, so no mask is empty."""
        if agent not in self._seen:
            self._seen[agent] = _vector(features(self.view(agent)))
        spelling = self._spelling if agent == self.agent_selection else None
        said = _vector(
            (f"{when} word is {word}", 1)
            for number, word in enumerate(spelling.said if spelling else ())
            for when in ("some", number)
        )
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(spelling.offered) if spelling else 0] = 1
        return {
            "observation": (self._seen[agent] + said).clip(-_BOUND, _BOUND),
            "action_mask": mask,
        }

    def view(self, agent: str) -> View:
        """Return the view that a bot would get. A player with two seats gets the deciding one's."""
        seats, step = self._state.seats_of(self.possible_agents.index(agent)), self._state.step
        asked = step.seat if isinstance(step, Decide) else None
        return self._state.view(asked if asked in seats else seats[0])

    def meanings(self) -> dict[int, str]:
        """Return the word that each legal action would add to the selected agent's move."""
        return dict(self._spelling.offered) if self._spelling else {0: DONE}

    def action_toward(self, move: Move) -> int:
        """Return the selected agent's next action for `move`. Raises `IllegalMove` if none fits."""
        action = self._spelling.toward(move) if self._spelling else None
        if action is None:
            raise IllegalMove(f"No action leads from here to '{move}'.")
        return action

    def render(self) -> str | None:
        """Return the selected agent's table as text, or None if there is no `render_mode`."""
        if self.render_mode is None:
            return None
        layout = self.view(self.agent_selection).layout()
        scores = ", ".join(map(str, layout.scores))
        lines = [layout.headline, f"{self.game.score_name} by seat: {scores}"]
        for zone in (each for each in layout.zones if each.cards):
            whose = "" if zone.seat is None else f" of seat {zone.seat + 1}"
            cards = ", ".join(card.title + card.symbol or "?" for card in zone.cards)
            lines.append(f"{zone.name}{whose}: {cards}")
        if spelling := self._spelling:
            offered = " | ".join(spelling.offered.values())
            lines.append(" ".join([f"{self.agent_selection}:", *spelling.said, f"[{offered}]"]))
        return "\n".join(lines)

    def close(self) -> None:
        """The environment holds nothing that must be released."""

    def _advance(self) -> None:
        step = SeededDealer(self._random).run(self._state)
        self._seen: dict[str, NDArray[np.float32]] = {}
        self._spelling: Spelling | None = None
        if isinstance(step, Over):
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self._rewards_for(step), strict=True))
            self._accumulate_rewards()
        elif self._moves >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[self._state.owners[step.seat]]
            self._spelling = Spelling(
                choice
                for choice in self._state.view(step.seat).choices
                if self._resigning or isinstance(choice, Span) or not choice.resigns
            )

    def _rewards_for(self, result: Over) -> list[float]:
        seats = map(self._state.seats_of, range(len(self.agents)))
        places = [min(result.places[seat] for seat in own) for own in seats]
        margins = (sum((own < other) - (own > other) for other in places) for own in places)
        return [margin / max(1, len(places) - 1) for margin in margins]


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(-_BOUND, _BOUND, (_FEATURES,), np.float32),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def _vector(named: Iterable[Feature]) -> NDArray[np.float32]:
    vector = np.zeros(_FEATURES, np.float32)
    for name, value in named:
        vector[slot(name, _FEATURES)] += value
    return vector
