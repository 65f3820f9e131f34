"""Whether the environment shows enough to learn from: `python -m tuning.imitate GAME GAMES`.

A linear policy learns to copy `basic` from the observations alone, and then plays `random`.
"""

import sys
from random import Random

import numpy as np

from dragonraid.engine.bots import make_bot
from dragonraid.engine.zoo import GameEnv

RATE, GAMES = 0.1, 100


class Pupil:
    def __init__(self, env):
        [features] = env.observation_space("player_0")["observation"].shape
        shape = env.action_space("player_0").n, features
        self.weights, self.squares = np.zeros(shape, np.float32), np.full(shape, 1e-3, np.float32)

    def chances(self, seen):
        actions, active = np.flatnonzero(seen["action_mask"]), np.flatnonzero(seen["observation"])
        scores = self.weights[np.ix_(actions, active)] @ seen["observation"][active]
        odds = np.exp(scores - scores.max())
        return actions, active, odds / odds.sum()

    def learn(self, seen, action):
        """One step of AdaGrad on the cross-entropy."""
        actions, active, chances = self.chances(seen)
        cells = np.ix_(actions, active)
        gradient = np.outer((actions == action) - chances, seen["observation"][active])
        self.squares[cells] += gradient**2
        self.weights[cells] += RATE * gradient / np.sqrt(self.squares[cells])

    def act(self, seen):
        actions, _, chances = self.chances(seen)
        return actions[chances.argmax()]


def actions_of(env, bot):
    """Yield the actions that spell the next move. Take each before asking for the next."""
    move, moves = bot.choose(env.view(env.agent_selection)), env._moves
    while env._moves == moves:
        yield env.action_toward(move)


def play(env, number, take_turn):
    """One game of `take_turn` against `random`, who swap seats each time. Gives its reward."""
    env.reset(seed=number)
    own, other = env.agents[number % 2], make_bot("random", env.game, Random(number))
    while not any(env.last(observe=False)[2:4]):
        for action in take_turn() if env.agent_selection == own else actions_of(env, other):
            env.step(action)
    return env.rewards[own]


def main(game, lessons):
    env = GameEnv(game, settings={"preset": "quick"} if game == "dragon-raid" else {})
    pupil, teacher = Pupil(env), make_bot("basic", env.game, Random(1))

    def watch():
        for action in actions_of(env, teacher):
            pupil.learn(env.last()[0], action)
            yield action

    for number in range(GAMES, GAMES + lessons):
        play(env, number, watch)
    rewards = [play(env, number, lambda: [pupil.act(env.last()[0])]) for number in range(GAMES)]
    print(
        f"{game}: after watching {lessons} games, won {rewards.count(1)}, lost {rewards.count(-1)}"
    )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
