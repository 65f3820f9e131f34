"""The full-screen front: it shows updates at a pace that a person can follow."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Final

import trio

from dragonraid.engine.events import GameEvent, Tone, phrase
from dragonraid.p2p.net import updates as u

from ..model.frontend import Frontend
from ..model.outcomes import caveats, short_id
from ..model.table import Bulletin, Coaching, Send, TableModel, Update
from ..system.background import from_any_thread, run_in_ui_thread
from ..terminal.canvas import Canvas
from .lobby import LobbyPage
from .page import KeyHint, Page
from .table import TablePage
from .terminal import Terminal

if TYPE_CHECKING:
    from .event import EntrantPage

_BEAT: Final = 0.7  # Seconds for which another player's move stays the latest news.
_BACKLOG: Final = 60  # With this many updates waiting, the pace picks up.
_GLANCE: Final = 4  # Seconds for which a verdict is shown when nobody need be there to read it.
_INTERLUDE: Final = 20  # Seconds after which an entrant is moved on, so as not to miss a table.


@dataclass(frozen=True, slots=True)
class _End:
    outcome: u.Outcome | None
    rematch: bool
    answer: Callable[[bool], None]
    onward: bool = False
    """An event goes on after it."""

    @property
    def claimable(self) -> bool:
        return self.outcome is not None and self.outcome.claimable and not self.onward


class FullscreenFrontend(Frontend):
    def __init__(self, *, unattended: bool) -> None:
        self._inbox: deque[tuple[float, Update | _End]] = deque()
        self._unattended = unattended
        self._terminal: Terminal | None = None

    def show(self, update: Update) -> None:
        self._inbox.append((time.monotonic(), update))
        if self._terminal:
            self._terminal.wake()

    async def run(self, send: Send) -> None:
        model = TableModel(from_any_thread(send))

        async def main() -> None:
            self._terminal = terminal = Terminal()
            await terminal.run(_Stage(model, self._inbox, terminal.ring, self._unattended))

        await run_in_ui_thread(main)

    async def conclude(self, outcome: u.Outcome | None, *, rematch: bool) -> bool:
        return await self._end(outcome, rematch, onward=False)

    async def interlude(self, outcome: u.Outcome) -> None:
        with trio.move_on_after(_INTERLUDE):
            await self._end(outcome, False, onward=True)

    async def linger(self) -> None:
        await trio.sleep_forever()

    async def _end(self, outcome: u.Outcome | None, rematch: bool, *, onward: bool) -> bool:
        sender, receiver = trio.open_memory_channel[bool](1)
        answer = from_any_thread(sender.send_nowait)
        self._inbox.append((0, _End(outcome, rematch, answer, onward)))
        return await receiver.receive()


class _Stage(Page):
    """The lobby or the table, and the pauses between what happens at it."""

    def __init__(
        self,
        model: TableModel,
        inbox: deque[tuple[float, Update | _End]],
        ring: Callable[[], None],
        unattended: bool,
    ) -> None:
        self._model, self._inbox, self._ring, self._unattended = model, inbox, ring, unattended
        self._lobby, self._table = LobbyPage(model), TablePage(model)
        self._event: EntrantPage | None = None
        self._next = 0.0
        """When the next update may be shown."""
        self._verdict: tuple[str, list[GameEvent]] | None = None
        self._paused = False
        self._end: _End | None = None
        self._own_move = False
        self._rung_at = b""
        self._status = ""

    @property
    def _page(self) -> Page:
        return self._table if self._model.table else self._event or self._lobby

    @property
    def top(self) -> Page:
        inner = self._page.top
        return self if inner is self._page else inner

    def tick(self, now: float) -> bool:
        self.closed = self.closed or self._page.closed
        changed = self._table.tick(now)
        if (
            self._event
            and self._model.table
            and any(isinstance(each, Bulletin) for _, each in self._inbox.copy())
        ):
            while not isinstance(self._inbox[0][1], Bulletin):  # The event has moved on.
                self._inbox.popleft()
            self._verdict, self._end, self._next = None, None, 0
        if self._verdict and self._unattended and now >= self._next:
            self._verdict, changed = None, True
        while self._inbox and not self._held and (now >= self._next or not self._has_news):
            self._absorb(*self._inbox.popleft(), now)
            changed = True
        self._table.behind = bool(self._inbox)
        self._ring_if_asked()
        status, self._status = self._status, self._table.status() if self._model.table else ""
        return changed or status != self._status

    @property
    def _held(self) -> bool:
        return bool(self._verdict or self._paused or self._end)

    @property
    def _has_news(self) -> bool:
        """Whether the next update would replace something that is still being read."""
        update = self._inbox[0][1]
        return not isinstance(update, u.TableUpdate) or bool(update.news)

    def _absorb(self, arrived: float, update: Update | _End, now: float) -> None:
        model, table = self._model, self._table
        if isinstance(update, _End):
            self._end = update
            return
        if isinstance(update, Coaching):
            table.coaching, self._paused = update, update.pause
            return
        if isinstance(update, Bulletin):
            from .event import EntrantPage

            self._event = self._event or EntrantPage(model, update)
            self._event.bulletin, model.table, self._table = update, None, TablePage(model)
            return
        mine = bool(model.table and model.table.asking)
        events = model.absorb(update)
        if isinstance(update, u.Notice) and model.table is None:
            self._lobby.notice = update.text
            if self._event:
                self._event.bulletin = replace(self._event.bulletin, advice=update.text)
            return
        table.tell(events)
        if isinstance(update, u.TableUpdate):
            table.arrived = arrived
            self._pace(update, events, now, mine=mine)
            if not self._verdict:
                model.pass_by_itself()
            table.sync()

    def _pace(
        self, update: u.TableUpdate, events: list[GameEvent], now: float, *, mine: bool
    ) -> None:
        scene, model = self._model.scene, self._model
        if not update.live or scene is None:
            return
        verdicts = [event for event in events if event.tone is Tone.VERDICT]
        if verdicts:
            self._verdict = (
                verdicts[-1].words(scene.names).rstrip("."),
                model.guide.verdict(scene.view),
            )
            self._next = now + _GLANCE
        elif any(event.tone is not Tone.ASIDE for event in events):
            beat = _BEAT / 2 if mine else _BEAT
            self._next = now + beat * min(1, _BACKLOG / max(1, len(self._inbox)) ** 1.2 + 0.1)

    def _ring_if_asked(self) -> None:
        """The bell is for a move that comes round to you, even behind a tally not yet read."""
        model = self._model
        latest = self._inbox[-1][1] if self._verdict and self._inbox else model.table
        if not isinstance(latest, u.TableUpdate) or latest.head == self._rung_at:
            return
        if latest.asking and (model.asking or latest is not model.table):
            if model.bell and not self._own_move:
                self._ring()
            self._rung_at, self._own_move = latest.head, True
        elif not latest.asking and latest.awaited != (latest.player,):
            self._own_move = False

    def draw(self, canvas: Canvas) -> None:
        if self._model.table is None:
            self._page.draw(canvas)
            return
        if not self._held:
            self._table.draw(canvas)
            return
        go_on: list[KeyHint] = [("Enter", "go on", "enter"), ("^C", "leave", "c-c")]
        if self._end and not self._end.onward:
            go_on = [
                *[("r", "rematch", "r")] * self._end.rematch,
                *[("#", "claim the game", "#")] * self._end.claimable,
                ("q", "leave", "q"),
            ]
        self._table.draw(canvas, [*go_on, ("PgUp", "log", "pageup")])
        if self._verdict or self._paused:
            canvas.part(0, 0, canvas.width, canvas.height - 1).on_click(
                partial(self.press, "enter")
            )
        if self._verdict:
            title, events = self._verdict
            waiting = any(
                isinstance(each, u.TableUpdate) and each.asking for _, each in self._inbox.copy()
            )
            self._dialog(
                canvas,
                title,
                [*events, GameEvent(""), GameEvent("Press Enter" + ": it is your move." * waiting)],
            )
        elif self._end and self._table.cover is None:
            self._dialog(canvas, *self._ending(self._end))

    def _ending(self, end: _End) -> tuple[str, list[GameEvent]]:
        outcome, keys = end.outcome, "r for a rematch, q to leave" if end.rematch else "q to leave"
        keys = "Enter for the bracket" if end.onward else keys
        if outcome is None:
            return "The end", [*self._model.standings(None), GameEvent("Press q to leave.")]
        if end.claimable:
            return "Adjourned", [
                phrase("{}", outcome.why_unfinished),
                GameEvent(""),
                phrase("It is saved. To go on later: dragonraid resume {}", short_id(outcome)),
                GameEvent("Press q to leave, or # to claim the game now."),
            ]
        if outcome.result is None:
            return "Unfinished", [
                phrase("{}", outcome.why_unfinished),
                phrase("It is saved. Press {}.", keys),
            ]
        check = phrase("Anyone can check it: dragonraid verify {}", short_id(outcome))
        return "Game over", [
            *self._model.standings(outcome),
            GameEvent(""),
            *(phrase("{}", sentence) for sentence in caveats(outcome)),
            check,
            phrase("Press {}.", keys),
        ]

    def _dialog(self, canvas: Canvas, title: str, events: list[GameEvent]) -> None:
        lines = [self._model.board.dress(event, self._model.names) for event in events]
        canvas.part(0, 1, canvas.width, canvas.height - 2).dialog(title, [[], *lines, []])

    def _claim(self, end: _End) -> None:
        self._end = None
        end.answer(True)

    def paste(self, text: str) -> None:
        if not self._held:
            self._page.paste(text)

    def press(self, key: str) -> None:
        if key.startswith(("page", "wheel")) or (
            key == "c-c" and (not self._end or self._end.onward)
        ):
            self._page.press(key)
        elif self._end and self._end.onward:
            if key in ("enter", " ", "escape"):
                self._end.answer(False)
                self._end = replace(self._end, answer=lambda again: None)
        elif self._end and self._end.claimable and key == "#":
            self._table.ask_to_claim(self, partial(self._claim, self._end))
        elif end := self._end:
            again = key == "r" and end.rematch
            if again or key in ("q", "escape", "c-c"):
                self._end, self._model.table = None, None
                self._table = TablePage(self._model)
                self._lobby.notice = ""
                self.closed = not again
                end.answer(again)
        elif self._held:
            if key in ("enter", " ", "escape"):
                self._verdict, self._paused, self._next = None, False, 0
                self._model.pass_by_itself()
                self._table.sync()
        elif (
            key in (" ", "enter") and self._inbox and not (self._model.asking or self._table.typing)
        ):
            self._next = 0
        else:
            self._page.press(key)
