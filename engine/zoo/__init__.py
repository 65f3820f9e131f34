"""Every game as a PettingZoo environment. It needs the extra: `dragonraid[pettingzoo]`."""

from .environment import GameEnv

__all__ = ["GameEnv"]
