"""Picks the screen for a tournament's organiser.

It is a module of its own so that a plain game starts without loading the organiser's database.
"""

import shutil
from collections.abc import Sequence

from dragonraid.p2p.net.transport.addresses import ListenAddress
from dragonraid.replays.store.home import Home
from dragonraid.tournament import Event, export
from dragonraid.tournament.host.store import Store, stored_replays
from dragonraid.tournament.outline import outline
from dragonraid.tournament.results import read_grades

from ..boards.bracket import plain_lines
from ..fullscreen.console import FullscreenConsole
from ..plain.console import PlainConsole
from ..run.organiser import host_event
from ..system.output import Failure, emit, say_all
from ..system.streams import on_terminal


def open_console(
    name: str, address: ListenAddress | None, bots: Sequence[str], *, plain: bool, as_json: bool
) -> None:
    """Host an event with a console for its organiser, and then print how the event stands."""
    store, full_screen = Store(Home()), on_terminal() and not (plain or as_json)
    console = FullscreenConsole() if full_screen else PlainConsole(as_json=as_json)
    event = host_event(store, name, address, bots, console)
    show_event(store, event, as_json=as_json)
    if not event.state.ended:
        raise Failure("The event is unfinished; the same command takes it up again.", 1)


def show_event(store: Store, event: Event, *, as_json: bool) -> None:
    """Print an event's bracket and standings."""
    locate = stored_replays(store, event)
    read_grades(event, locate)
    if as_json:
        return emit("tournament", **export.summary(event, locate))
    say_all(plain_lines(outline(event), shutil.get_terminal_size((120, 24)).columns))
