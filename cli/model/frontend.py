"""What a sitting needs from a screen, and how prompt_toolkit runs beside trio."""

from abc import ABC, abstractmethod

from dragonraid.p2p.net.updates import Outcome

from .table import Send, Update


class Frontend(ABC):
    """Every method is called on trio's thread."""

    @abstractmethod
    def show(self, update: Update) -> None: ...

    @abstractmethod
    async def run(self, send: Send) -> None:
        """Take the person's commands, and return if they quit."""

    @abstractmethod
    async def conclude(self, outcome: Outcome | None, *, rematch: bool) -> bool:
        """Wait until the person has seen the end.

        True if they take what is on offer: the claim if the outcome is claimable, or the rematch.
        """

    @abstractmethod
    async def interlude(self, outcome: Outcome) -> None:
        """Give the person a moment to see the end of one of an event's games."""

    async def linger(self) -> None:  # noqa: B027
        """Wait for as long as the person wants to look at what is shown."""
