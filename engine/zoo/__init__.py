"""Every game is a PettingZoo environment, given the extra `dragonraid[pettingzoo]`."""

from .environment import GameEnv

__all__ = ["GameEnv"]
