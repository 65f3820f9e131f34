"""The one place where pages meet prompt_toolkit."""

import asyncio
import signal
import time
from contextlib import suppress
from itertools import groupby
from typing import Final

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from ..signals import stop_signals
from ..text import ascii_only, cells, clean
from .canvas import Canvas
from .page import Page

MIN_WIDTH, MIN_HEIGHT = 60, 20
_TICK: Final = 0.05

# Colours of middling lightness, which read on dark and on light backgrounds alike.
_STYLES: Final = {
    "plain": "",
    "amber": "#af8700",
    "red": "#d75f5f",
    "blue": "#0087d7",
    "green": "#00875f",
    "violet": "#af5fd7",
    "teal": "#008787",
    "dim": "#808080",
    "accent": "#d75f00 bold",
    "key": "#0087d7 bold",
    "error": "#d75f5f bold",
    "name": "bold",
    "bold": "bold",
    "bar": "reverse",
    "selected": "reverse",
}
_KEYS: Final = {
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "<scroll-up>": "wheel-up",
    "<scroll-down>": "wheel-down",
}


class Terminal(UIControl):
    def __init__(self) -> None:
        self._page: Page | None = None
        self._canvas = Canvas.blank(0, 0)
        self._ascii = ascii_only()
        self._woken = asyncio.Event()
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._on_key)
        self._app: Application[None] = Application(
            Layout(Window(self)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            # Off the main thread no SIGWINCH arrives, and Windows has none.
            terminal_size_polling_interval=0.1,
        )
        self._app.ttimeoutlen = 0.05

    async def run(self, page: Page) -> None:
        """Show `page` until it closes. Whatever happens, the terminal is left as it was found."""
        self._page = page
        failures: list[BaseException] = []

        def fail(loop: object, context: dict[str, BaseException]) -> None:
            if "exception" in context:
                failures.append(context["exception"])

        async def tick() -> None:
            try:
                while not (page.closed or failures):
                    now = time.monotonic()
                    if page.tick(now) | (page.top is not page and page.top.tick(now)):
                        self._app.invalidate()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_TICK):
                            await self._woken.wait()
                    self._woken.clear()
            except Exception as error:
                failures.append(error)
            self._app.exit()

        def start() -> None:
            self._app.create_background_task(tick())

        asyncio.get_running_loop().set_exception_handler(fail)
        await self._app.run_async(start, set_exception_handler=False, handle_sigint=False)
        if failures:
            raise failures[0]

    def run_alone(self, page: Page) -> None:
        """For a page that needs no peer. A signal to stop closes it."""

        def close(number: int, frame: object) -> None:
            page.closed = True

        earlier = {number: signal.signal(number, close) for number in stop_signals()}
        try:
            asyncio.run(self.run(page))
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)

    def wake(self) -> None:
        """Have the next tick at once. Any thread may call it."""
        if loop := self._app.loop:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(self._woken.set)

    def ring(self) -> None:
        self._app.output.bell()

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        assert self._page is not None
        self._canvas = canvas = Canvas.blank(width, height, ascii=self._ascii)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            need = f"This window is {width}x{height}; enlarge it to 80x24, or use --plain."
            canvas.paragraph(0, [("", need)])
        else:
            self._page.top.draw(canvas)

        def line(y: int) -> StyleAndTextTuples:
            runs = groupby(canvas.rows[y], key=lambda cell: cell[0])
            return [
                (
                    " ".join(_STYLES[name] for name in style.split()),
                    "".join(text for _, text in run),
                )
                for style, run in runs
            ]

        return UIContent(line, line_count=height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        assert self._page is not None
        kind, (index, y) = mouse_event.event_type, mouse_event.position
        if kind is MouseEventType.MOUSE_UP and y < self._canvas.height:
            # prompt_toolkit counts characters along the line, and the canvas counts cells.
            before = "".join(text for _, text in self._canvas.rows[y])[:index]
            self._canvas.click(sum(map(cells, before)), y)
        elif kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self._page.top.press("wheel-up" if kind is MouseEventType.SCROLL_UP else "wheel-down")

    def _on_key(self, event: KeyPressEvent) -> None:
        assert self._page is not None
        key = event.key_sequence[0].key
        if key == Keys.BracketedPaste:
            self._page.top.paste(clean(event.data[:4096]))
        else:
            name = key.value if isinstance(key, Keys) else key
            self._page.top.press(_KEYS.get(name, name))
