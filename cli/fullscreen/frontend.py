"""The full-screen frontend. Its pages run in a thread of their own, and read an inbox."""

import time
from typing import Final

import trio

from dragonraid.p2p.net import updates as u

from ..model.frontend import Frontend
from ..model.pacing import GameEnd, Inbox
from ..model.table import ScreenUpdate, Send, TableModel
from ..system.background import from_any_thread, run_in_ui_thread
from .game import GamePage
from .terminal import Terminal

_INTERLUDE: Final = 20  # An entrant is moved on after this many seconds, so as not to miss a table.


class FullscreenFrontend(Frontend):
    fills_terminal = True

    def __init__(self, *, unattended: bool) -> None:
        self._inbox = Inbox()
        self._unattended = unattended
        self._terminal: Terminal | None = None

    def show(self, update: ScreenUpdate) -> None:
        self._inbox.append((time.monotonic(), update))
        if self._terminal:
            self._terminal.wake()

    async def run(self, send: Send) -> None:
        model = TableModel(from_any_thread(send))

        async def main() -> None:
            page = GamePage(model, self._inbox, lambda: terminal.ring(), self._unattended)
            terminal: Terminal = Terminal(page)
            self._terminal = terminal
            await terminal.run()

        await run_in_ui_thread(main)

    async def conclude(self, outcome: u.Outcome | None, *, rematch: bool) -> bool:
        return await self._end(outcome, rematch, event_goes_on=False)

    async def interlude(self, outcome: u.Outcome) -> None:
        with trio.move_on_after(_INTERLUDE):
            await self._end(outcome, False, event_goes_on=True)

    async def linger(self) -> None:
        await trio.sleep_forever()

    async def _end(self, outcome: u.Outcome | None, rematch: bool, *, event_goes_on: bool) -> bool:
        sender, receiver = trio.open_memory_channel[bool](1)
        answer = from_any_thread(sender.send_nowait)
        self._inbox.append((0, GameEnd(outcome, rematch, answer, event_goes_on)))
        return await receiver.receive()
