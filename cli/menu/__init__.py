"""The menu that bare `dragonraid` opens. The same forms serve the full screen and `--plain`."""

from functools import partial

from dragonraid.engine import Game, find_game, games
from dragonraid.engine.registry import MAIN_GAME
from dragonraid.p2p.protocol.entries import MAX_NAME
from dragonraid.replays.home import Home

from .. import seating
from ..boards.dragon_raid.cards import draw_card
from ..failures import explain
from ..identities import player_name, remember_name
from ..keyboard import on_terminal
from ..rulebook import show_rules
from ..screen.canvas import Canvas
from ..screen.form import Form, Item
from ..screen.terminal import Terminal
from .lines import ask_in_lines
from .navigation import Navigator
from .records import list_events, list_replays
from .tables import find_table, set_up


def run_menu(*, plain: bool) -> None:
    problem = ""
    while True:
        menu = Navigator(_main_form, plain=plain or not on_terminal())
        menu.main.problem, problem = problem, ""
        with menu.resources:
            if menu.plain:
                ask_in_lines(menu.main)
            else:
                Terminal().run_alone(menu.main)
        if menu.errand is None:
            return
        try:
            menu.errand()
        except Exception as error:
            problem = explain(error).message


def _main_form(menu: Navigator) -> Form:
    game, name = find_game(MAIN_GAME), player_name(None)
    play, host, rules = _game_items(menu, game)
    saved = any(not each.finished and each.ticket.name == name for each in Home().seats())
    resume = partial(seating.resume, "", name=name, plain=menu.plain)
    learn = partial(menu.leave_for, lambda: seating.tutor(menu.seat(), game.name))
    items = [
        play,
        Item("Learn to play", "A tutorial of ten minutes.", learn),
        host,
        Item(
            "Join",
            "A table or a tournament: with an invite, or on this network.",
            partial(find_table, menu),
        ),
        *[Item("Resume", "Your latest unfinished game.", partial(menu.leave_for, resume))] * saved,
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
        Item(f"Your name: {name}", "Each name has a key of its own.", partial(_rename, menu)),
        Item("Quit", "", lambda: setattr(menu.main, "closed", True)),
    ]
    return Form("dragonraid", lambda: items, _draw_banner)


def _game_items(menu: Navigator, game: Game) -> list[Item]:
    rules = partial(menu.leave_for, partial(show_rules, game.name, plain=menu.plain))
    return [
        Item(
            "Play against bots", "A game here and now.", partial(set_up, menu, game, hosting=False)
        ),
        Item(
            "Host a table",
            "You get an invite to send to your friends.",
            partial(set_up, menu, game, hosting=True),
        ),
        Item("Rules", f"All of {game.title}.", rules),
    ]


def _other_games(menu: Navigator) -> None:
    def choose(game: Game) -> None:
        items = _game_items(menu, game)
        menu.open(game.title, lambda: items)

    others = [
        Item(g.title, f"By {g.credit}." * bool(g.credit), partial(choose, g)) for g in games()[1:]
    ]
    menu.open("Other games", lambda: others)


def _rename(menu: Navigator) -> None:
    def save() -> None:
        remember_name(name.value)
        menu.leave_for(lambda: None)

    name = Item(
        "Name", "What the others see.", menu.checked(save), player_name(None), typed=MAX_NAME
    )
    menu.open("Your name", lambda: [name])


def _draw_banner(canvas: Canvas) -> int:
    for index, face in enumerate(("Ad", "Kh", "Dr", "Qc", "Js")):
        draw_card(canvas.part(2 + 7 * index, 0, 7, 5), face)
    canvas.put(40, 1, "D R A G O N   R A I D", "accent")
    canvas.put(40, 2, "No server, and no dealer to trust.")
    canvas.put(40, 3, "A game by classicdrogn", "dim")
    return 7
