"""`tournament host`: the organiser, its network and a console, run together."""

import shutil
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Final

import trio

from dragonraid.p2p import fingerprint
from dragonraid.p2p.net.transport.addresses import ListenAddress
from dragonraid.p2p.net.transport.tcp import TcpNetwork
from dragonraid.p2p.net.updates import Notice, TableUpdate, Update
from dragonraid.tournament import EventError
from dragonraid.tournament.host.commands import COMMANDS, run_command
from dragonraid.tournament.host.minute_writer import MinuteWriter
from dragonraid.tournament.host.organiser import Organiser
from dragonraid.tournament.outline import Outline, outline
from dragonraid.tournament.plan import MAX_ENTRANTS

from ..boards.bracket import plain_lines
from ..model.table import Requests
from ..plain.frontend import PlainFrontend
from ..plain.keyboard import Keyboard
from ..system.background import from_any_thread, run_in_ui_thread
from ..system.output import emit, say
from ..system.signals import first_of, until_signalled
from ..system.streams import on_terminal

_COMMANDS: Final = COMMANDS | {
    "watch [TABLE]": "follow a table as a spectator, or stop",
    "show": "print the bracket and standings",
    "quit": "stop hosting; 'tournament host' takes the event up again",
}
_REDRAW: Final = 0.3  # Seconds between pictures, however fast the minutes come.

News = Outline | Notice | Requests | TableUpdate


class OrganiserRunner:
    def __init__(self, minute_writer: MinuteWriter, *, plain: bool, as_json: bool) -> None:
        self._minute_writer, self._as_json = minute_writer, as_json
        self._organiser = Organiser(minute_writer, self._hear_table)
        self._full_screen = on_terminal() and not (plain or as_json)
        self._inbox: deque[News] = deque()
        self._tell: Callable[[News], None] = (
            self._inbox.append if self._full_screen else self._print
        )
        self._tables: dict[int, TableUpdate] = {}
        self._watched = 0
        self._spectator = PlainFrontend(None)
        self._printed: Outline | None = None
        self._notices_told = 0
        self._quit = trio.Event()

    async def run(self, listen_address: ListenAddress) -> None:
        """Return when the event is over, or the organiser stops."""
        _allow_many_files()
        minute_writer, organiser = self._minute_writer, self._organiser
        network = TcpNetwork(minute_writer.secrets.identity, more_connections=2 * MAX_ENTRANTS)

        async def host() -> None:
            async with trio.open_nursery() as nursery:
                opened = await nursery.start(
                    network.listen, listen_address, organiser.answer, self._hear_notice
                )
                minute_writer.store.keep_listen_address(minute_writer.event.name, opened)
                invite = str(organiser.invite(network.endpoints))
                nursery.start_soon(self._keep_telling)
                nursery.start_soon(self._on_screen if self._full_screen else self._in_lines, invite)
                await organiser.run()
                self._pass_on_notices()
                await trio.sleep(float("inf") if self._full_screen else 0)
                nursery.cancel_scope.cancel()

        await until_signalled(lambda: first_of(host, self._quit.wait))

    async def _on_screen(self, invite: str) -> None:
        from ..fullscreen.event import OrganiserPage
        from ..fullscreen.terminal import Terminal

        page = OrganiserPage(self._inbox, from_any_thread(self._obey), _COMMANDS)
        page.invite = invite
        await run_in_ui_thread(lambda: Terminal().run(page))
        self._quit.set()

    async def _in_lines(self, invite: str) -> None:
        if self._as_json:
            emit("invite", invite=invite)
        else:
            say(f"Entrants run: dragonraid join {invite}")
            say("Type 'start' to begin with those who are entered, or 'help'.")
        keyboard = Keyboard(interactive=on_terminal() and not self._as_json)
        async with keyboard.open(lambda: [order.split()[0] for order in _COMMANDS]) as lines:
            async for line in lines:
                self._obey(line)

    async def _keep_telling(self) -> None:
        minute_writer, minutes, warned = self._minute_writer, 0, set[bytes]()
        while True:
            change = minute_writer.changed.next
            if minutes != (minutes := len(minute_writer.event.records)):
                self._tell(outline(minute_writer.event))
                playing = {table.number for table in minute_writer.event.state.unfinished}
                self._tables = {n: update for n, update in self._tables.items() if n in playing}
            strangers = {
                c.channel.key: c.greeting.name for c in self._organiser.check_in.strangers()
            }
            if strangers.keys() != warned:
                asks = (
                    f"{name} has the new key {fingerprint(key)}; if so, type: admit {name}."
                    for key, name in strangers.items()
                )
                self._tell(Requests(" ".join(asks)))
            warned = set(strangers)
            self._pass_on_notices()
            await trio.sleep(_REDRAW)
            await change.wait()

    def _pass_on_notices(self) -> None:
        for notice in self._minute_writer.notices[self._notices_told :]:
            self._tell(Notice(notice))
        self._notices_told = len(self._minute_writer.notices)

    def _obey(self, line: str) -> None:
        verb, _, rest = line.strip().lower().partition(" ")
        try:
            if verb == "quit":
                self._quit.set()
            elif verb == "watch":
                self._watch(rest.strip())
            elif verb == "help":
                self._tell(
                    Notice("; ".join(f"{order}: {does}" for order, does in _COMMANDS.items()))
                )
            elif verb == "show":
                lines = plain_lines(
                    outline(self._minute_writer.event), shutil.get_terminal_size().columns
                )
                for text in () if self._full_screen else lines:
                    self._tell(Notice(text))
            elif verb:
                run_command(line, self._minute_writer, self._organiser.check_in)
        except EventError as error:
            if self._as_json:
                return emit("refused", reason=str(error))
            self._tell(Notice(str(error)))

    def _watch(self, table: str) -> None:
        self._watched = next((number for number in self._tables if str(number) == table), 0)
        if self._watched:
            self._tell(replace(self._tables[self._watched], news=()))
        elif table:
            raise EventError(f"No game is being played at table {table}.")

    def _hear_notice(self, update: Update) -> None:
        if isinstance(update, Notice):
            self._tell(update)

    def _hear_table(self, number: int, update: Update) -> None:
        if isinstance(update, TableUpdate):
            self._tables[number] = update
            if number == self._watched:
                self._tell(update)

    def _print(self, news: News) -> None:
        if isinstance(news, TableUpdate):
            lines = [
                each.words(self._spectator.model.names)
                for each in self._spectator.model.absorb(news)
            ]
        elif isinstance(news, Notice | Requests):
            lines = [news.text] * bool(news.text or isinstance(news, Notice))
        else:
            earlier, self._printed = self._printed, news
            lines = list(news.acts[len(earlier.acts) if earlier else 0 :])
            lines += (each for each in news.unproved if not earlier or each not in earlier.unproved)
            lines += [f"{news.status}."] * (earlier is None or earlier.status != news.status)
        for text in lines:
            emit("notice", text=text) if self._as_json else say(text)


def _allow_many_files() -> None:
    """A full event needs a socket for each entrant and three files for each table."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
