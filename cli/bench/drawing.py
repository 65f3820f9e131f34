"""How long the full screen takes to show a move that its peer has handed it."""

from collections.abc import Sequence
from io import StringIO
from time import perf_counter
from typing import Final

import trio
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from dragonraid.engine.events import GameEvent, Tone
from dragonraid.p2p.net.updates import TableUpdate

from ..fullscreen.frontend import FullscreenFrontend

_PAUSE: Final = 0.75  # The screen holds a move back for less than this many seconds.


class _TimedOutput(StringIO):
    """It stands in for a terminal, and notes the time of each flush."""

    def __init__(self) -> None:
        super().__init__()
        self.painted: list[float] = []

    def flush(self) -> None:
        self.painted.append(perf_counter())


async def time_drawing(updates: Sequence[TableUpdate], samples: int) -> list[float]:
    """Return the seconds that each of the first moves takes to reach an 80x24 terminal."""
    moves = [update for update in updates if _tells_a_move(update)][: samples + 1]
    frontend, output, times = FullscreenFrontend(unattended=False), _TimedOutput(), list[float]()
    terminal = Vt100_Output(output, lambda: Size(24, 80), enable_bell=False, enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, terminal):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(frontend.run, lambda command: None)
            for update in moves:
                start = perf_counter()
                frontend.show(update)
                await trio.sleep(_PAUSE)
                times += [painted - start for painted in output.painted if painted > start][:1]
            nursery.cancel_scope.cancel()
    return times[1:]  # The first is left out, because it includes opening the screen.


def _tells_a_move(update: TableUpdate) -> bool:
    tones = {news.tone for news in update.news if isinstance(news, GameEvent)}
    return update.live and Tone.PLAIN in tones and Tone.RECAP not in tones
