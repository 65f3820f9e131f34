"""The menu that bare `dragonraid` opens. The same forms serve the full screen and `--plain`.

Its first screen needs no game, cryptography or network, so each choice imports its own.
"""

from functools import partial
from typing import TYPE_CHECKING

from dragonraid.replays.store.folder import Folder

from ..fullscreen.form import Form, Item
from ..run.names import player_name, remember_name, usual_name
from ..system.output import Failure
from ..system.streams import on_terminal
from .banner import draw_banner
from .lines import ask_in_lines
from .navigation import Navigator
from .records import list_events, list_replays
from .tables import find_table, set_up

if TYPE_CHECKING:
    from dragonraid.engine import Game

_MAIN_GAME, _MAIN_TITLE = "dragon-raid", "Dragon Raid"


def run_menu(*, plain: bool) -> None:
    problem = ""
    while True:
        menu = Navigator(_main_form, plain=plain or not on_terminal())
        menu.main.problem, problem = problem, ""
        with menu.resources:
            if menu.plain:
                ask_in_lines(menu.main)
            else:
                from ..fullscreen.terminal import Terminal

                Terminal().run_alone(menu.main)
        if menu.errand is None:
            return
        try:
            menu.errand()
        except Exception as error:
            from ..system.failures import explain

            problem = explain(error).message


def _main_form(menu: Navigator) -> Form:
    play, host, rules = _game_items(menu, _MAIN_GAME, _MAIN_TITLE)
    learn, resume = (partial(menu.leave_for, partial(go, menu)) for go in (_learn, _resume))
    items = [
        play,
        Item("Learn to play", "A tutorial of ten minutes.", learn),
        host,
        Item(
            "Join",
            "A table or a tournament: with an invite, or on this network.",
            partial(find_table, menu),
        ),
        *[Item("Resume", "Your latest unfinished game.", resume)] * _can_resume(),
        Item(
            "Other games", "The same fair dealing, with other rules.", partial(_other_games, menu)
        ),
        Item(
            "Replays",
            "Watch your games again, and prove them fair.",
            menu.checked(partial(list_replays, menu)),
        ),
        Item(
            "Tournaments",
            "Run an evening in which Armies march on.",
            menu.checked(partial(list_events, menu)),
        ),
        rules,
        Item(
            f"Your name: {usual_name() or '(unreadable)'}",
            "Each name has a key of its own.",
            partial(_rename, menu),
        ),
        Item("Quit", "", lambda: setattr(menu.main, "closed", True)),
    ]
    return Form("dragonraid", lambda: items, draw_banner)


def _learn(menu: Navigator) -> None:
    from ..run.seating import tutor

    tutor(menu.seat(), _MAIN_GAME)


def _can_resume() -> bool:
    """It is also true if a damaged file may hide a game, since `resume` then says what is wrong."""
    try:
        if Folder().all_finished():
            return False
        from dragonraid.replays.store.home import Home

        home, name = Home(), player_name(None)
        own = (each for each in home.seats() if each.seat_secret.name == name)
        return any(not each.finished for each in own) or bool(home.unusable_seats())
    except (Failure, OSError):
        return True


def _resume(menu: Navigator) -> None:
    from ..run.seating import resume

    resume("", name=player_name(None), plain=menu.plain)


def _game_items(menu: Navigator, game: str, title: str) -> list[Item]:
    def read_rules() -> None:
        from ..run.rulebook import show_rules

        show_rules(game, plain=menu.plain)

    return [
        Item(
            "Play against bots", "A game here and now.", partial(set_up, menu, game, hosting=False)
        ),
        Item(
            "Host a table",
            "You get an invite to send to your friends.",
            partial(set_up, menu, game, hosting=True),
        ),
        Item("Rules", f"All of {title}.", partial(menu.leave_for, read_rules)),
    ]


def _other_games(menu: Navigator) -> None:
    from dragonraid.engine.registry import games

    def choose(game: "Game") -> None:
        items = _game_items(menu, game.name, game.title)
        menu.open(game.title, lambda: items)

    others = [
        Item(g.title, f"By {g.credit}." * bool(g.credit), partial(choose, g)) for g in games()[1:]
    ]
    menu.open("Other games", lambda: others)


def _rename(menu: Navigator) -> None:
    from dragonraid.p2p.protocol.entries import MAX_NAME

    def save() -> None:
        remember_name(name.value)
        menu.leave_for(lambda: None)

    name = Item("Name", "What the others see.", menu.checked(save), usual_name(), typed=MAX_NAME)
    menu.open("Your name", lambda: [name])
