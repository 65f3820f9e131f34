"""What a sitting needs from a screen, and how prompt_toolkit runs beside trio."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import trio

from dragonraid.p2p.net.updates import Outcome

from .table import Send, Update

T = TypeVar("T")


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


def from_any_thread(function: Callable[[T], object]) -> Callable[[T], None]:
    """`function`, to be run on trio's thread whichever thread calls it."""
    token = trio.lowlevel.current_trio_token()
    return lambda argument: token.run_sync_soon(function, argument)


async def run_in_ui_thread(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run an asyncio coroutine in a thread of its own, where no proof can freeze it.

    Cancelling this cancels it, and waits until it has restored the terminal.
    """
    loop = asyncio.new_event_loop()
    task = loop.create_task(main())

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop), suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    async def cancel_with_us() -> None:
        try:
            await trio.sleep_forever()
        finally:
            with suppress(RuntimeError):  # The loop has closed already.
                loop.call_soon_threadsafe(task.cancel)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(cancel_with_us)
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(run)
        nursery.cancel_scope.cancel()
