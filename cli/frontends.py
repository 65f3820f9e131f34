"""Picks a frontend: the full screen on a terminal, and otherwise lines of text or JSON.

The commands and the menu both come here, so that nothing in `run` knows any one frontend.
"""

import shutil
from collections.abc import Sequence
from contextlib import closing

from dragonraid.engine.registry import find_game
from dragonraid.p2p.net.transport.addresses import ListenAddress
from dragonraid.replays.store.copies import find_best_copy
from dragonraid.replays.store.home import Home
from dragonraid.tournament import Event, export
from dragonraid.tournament.host.store import Store, stored_replays
from dragonraid.tournament.outline import outline
from dragonraid.tournament.results import read_grades

from .boards.bracket import plain_lines
from .fullscreen.console import FullscreenConsole
from .fullscreen.frontend import FullscreenFrontend
from .fullscreen.pager import Pager
from .fullscreen.terminal import Terminal
from .fullscreen.viewer import ViewerPage
from .model.frontend import Frontend
from .model.replay import ReplayModel
from .plain.console import PlainConsole
from .plain.frontend import PlainFrontend
from .plain.keyboard import Keyboard
from .plain.scripted import JsonFrontend
from .plain.viewer import view_in_lines
from .run.local import play_on
from .run.options import PlayerOptions
from .run.organiser import host_event
from .run.replays import check_seated, open_playback
from .run.rulebook import paragraphs, plain_rules
from .system.output import Failure, emit, say_all
from .system.streams import on_terminal


def frontend_for(player: PlayerOptions) -> Frontend:
    """Return the frontend through which a person plays or watches a game."""
    interactive = on_terminal() and not player.as_json
    if interactive and not player.plain:
        return FullscreenFrontend(unattended=player.watching or player.auto is not None)
    typing = player.auto is None and (interactive or not player.watching)
    keyboard = Keyboard(interactive=interactive) if typing else None
    return JsonFrontend(keyboard) if player.as_json else PlainFrontend(keyboard)


def show_rules(name: str, *, plain: bool) -> None:
    game = find_game(name)
    if plain or not on_terminal():
        say_all(plain_rules(game.name))
    else:
        Terminal(Pager(f"The rules of {game.title}", list(paragraphs(game.name)))).run_alone()


def show_replay(name: str, *, plain: bool) -> None:
    """Open the viewer on a file or a saved game's id. The person may then play on from there."""
    path = find_best_copy(Home(), name)
    with closing(ReplayModel(open_playback(path, Home()), path)) as model:
        check_seated(model.playback, path)
        if plain or not on_terminal():
            plays_on = view_in_lines(model)
        else:
            Terminal(page := ViewerPage(model)).run_alone()
            plays_on = page.plays_on
    if model.verdict and not model.verdict.valid:
        raise Failure(f"{path} is {model.proof}: {model.verdict.reason}", 1)
    if plays_on:
        play_on(model, frontend_for(PlayerOptions("", plain=plain)))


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
