"""Where `--plain` gets its lines: a prompt with completion, or a pipe."""

import math
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import trio
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.shortcuts import CompleteStyle

from ..system.background import from_any_thread, run_in_ui_thread
from ..system.streams import read_line


class Keyboard:
    def __init__(self, *, interactive: bool) -> None:
        self.interactive = interactive

    def ring(self) -> None:
        if self.interactive and sys.__stdout__:
            os.write(sys.__stdout__.fileno(), b"\a")

    @asynccontextmanager
    async def open(self, completions: Callable[[], list[str]]) -> AsyncIterator[AsyncIterator[str]]:
        """Yield the lines that are typed, until the input ends or the person presses Ctrl-C."""
        sender, receiver = trio.open_memory_channel[str](math.inf if self.interactive else 0)
        async with trio.open_nursery() as nursery:
            if self.interactive:
                nursery.start_soon(self._prompt, sender, completions)
            else:
                nursery.start_soon(self._read, sender)
            yield receiver
            nursery.cancel_scope.cancel()

    async def _read(self, sender: trio.MemorySendChannel[str]) -> None:
        with sender:
            while line := await trio.to_thread.run_sync(read_line, abandon_on_cancel=True):
                await sender.send(line)

    async def _prompt(
        self, sender: trio.MemorySendChannel[str], completions: Callable[[], list[str]]
    ) -> None:
        deliver = from_any_thread(sender.send_nowait)

        async def prompt() -> None:
            session: PromptSession[str] = PromptSession(
                completer=WordCompleter(completions, ignore_case=True, sentence=True),
                complete_style=CompleteStyle.READLINE_LIKE,
                complete_while_typing=False,
            )
            with patch_stdout(), suppress(EOFError, KeyboardInterrupt):
                while True:
                    deliver(await session.prompt_async("> ", handle_sigint=False))
            deliver("quit")

        await run_in_ui_thread(prompt)
