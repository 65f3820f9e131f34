"""The menu that bare `dragonraid` opens. The same forms serve the full screen and `--plain`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Final

import click

from dragonraid.engine import Game, Option, Setup, SetupError, find_game
from dragonraid.p2p.net.invite import Invite
from dragonraid.p2p.net.storage import Doors
from dragonraid.p2p.protocol.entries import MAX_NAME, Clocks
from dragonraid.replays.home import Home

from . import sitting
from .boards.dragon_raid.cards import draw_card
from .failures import explain
from .identities import player_name, remember_name
from .keyboard import on_terminal, read_line
from .nearby import describe_table, looking_nearby
from .output import say
from .rulebook import show_rules
from .screen.canvas import Canvas
from .screen.form import Form, Item
from .screen.pager import Pager
from .screen.terminal import Terminal
from .sitting import Seat, Tabling
from .verifying import Listing, listings, report, verify_path

_USUAL: Final = "usual"


def run_menu(*, plain: bool) -> None:
    _Menu(plain=plain or not on_terminal()).run()


class _Menu:
    def __init__(self, *, plain: bool) -> None:
        self._plain = plain
        self._game: Game = find_game("dragon-raid")
        self._errand: Callable[[], None] | None = None
        """What was chosen, to be done once the menu has given up the terminal."""
        self._resources = ExitStack()
        self._main = self._main_form()

    def run(self) -> None:
        while True:
            with self._resources:
                if self._plain:
                    _ask_in_lines(self._main)
                else:
                    Terminal().run_alone(self._main)
            errand, self._errand = self._errand, None
            if errand is None:
                return
            problem = ""
            try:
                errand()
            except Exception as error:
                problem = explain(error).message
            self._main = self._main_form()
            self._main.problem = problem

    def _seat(self) -> Seat:
        return Seat(player_name(None), plain=self._plain)

    def _leave_for(self, errand: Callable[[], None]) -> None:
        self._errand, self._main.closed = errand, True

    def _open(self, title: str, items: Callable[[], list[Item]]) -> None:
        self._main.cover = Form(title, items)

    def _checked(self, action: Callable[[], None]) -> Callable[[], None]:
        """`action`, with any refusal shown on the form."""

        def run() -> None:
            try:
                action()
            except Exception as error:
                form = self._main.top
                assert isinstance(form, Form)
                form.problem = explain(error).message

        return run

    def _main_form(self) -> Form:
        game, name = self._game, player_name(None)
        saved = [each for each in Home().seats() if not each.finished and each.ticket.name == name]
        resume = partial(sitting.resume, "", name=name, plain=self._plain)
        items = [
            Item("Play against bots", "A game here and now.", partial(self._setup, hosting=False)),
            Item(
                "Learn to play",
                "A tutorial of ten minutes.",
                lambda: self._leave_for(lambda: sitting.tutor(self._seat(), game.name)),
            ),
            Item(
                "Host a table",
                "You get an invite to send to your friends.",
                partial(self._setup, hosting=True),
            ),
            Item("Join a table", "With an invite, or on this network.", self._join),
            *[Item("Resume", "Your latest unfinished game.", partial(self._leave_for, resume))]
            * bool(saved),
            Item("Replays", "Your saved games, and the proof that each was fair.", self._replays),
            Item(
                "Rules",
                f"All of {game.title}.",
                partial(self._leave_for, partial(show_rules, game.name, plain=self._plain)),
            ),
            Item(f"Your name: {name}", "Each name has a key of its own.", self._rename),
            Item("Quit", "", lambda: setattr(self._main, "closed", True)),
        ]
        return Form("dragonraid", lambda: items, _draw_banner)

    def _setup(self, *, hosting: bool) -> None:
        game = self._game
        players = Item(
            "players", "How many play, you included.", None, "2", list(map(str, range(2, 13))), 2
        )
        level = Item("bots", "How well the bots play.", None, "basic", [*game.bots, "random"])
        reach = Item(
            "reach",
            "'internet' asks your router to forward a port.",
            None,
            "lan",
            ["lan", "internet"],
        )
        relay = Item("relay", "HOST:PORT of a relay, if the router will not.", typed=200)
        options = list(map(_option_item, game.options))

        def chosen() -> tuple[int, dict[str, str]]:
            count = int(players.value) if players.value.isdecimal() else 0
            return count, {
                each.label: each.value for each in options if each.value not in (_USUAL, "")
            }

        def current() -> list[Item]:
            """With what each usual value comes to."""
            with suppress(SetupError):
                settled = game.configure(Setup(*chosen())).settings
                for option in options:
                    option.aside = settled[option.label] if option.value == _USUAL else ""
            return items

        def start() -> None:
            count, settings = chosen()
            if hosting:
                usual = Clocks()
                tabling = Tabling.make(
                    game.name, count, settings, (usual.move, usual.bank, usual.grace)
                )
                doors: Doors = sitting.read_doors(
                    ":0", relay.value or None, internet=reach.value == "internet"
                )
                self._leave_for(partial(sitting.host, self._seat(), tabling, doors))
            else:
                tabling = Tabling.make(game.name, count, settings)
                self._leave_for(partial(sitting.play, self._seat(), tabling, level.value))

        go = Item(
            "Open the table" if hosting else "Start",
            "Or first change anything below.",
            self._checked(start),
        )
        items = [go, players, *([reach, relay] if hosting else [level]), *options]
        self._open(f"{game.title} · {'Host a table' if hosting else 'Play against bots'}", current)

    def _join(self) -> None:
        def join(invite: Invite) -> None:
            self._leave_for(partial(sitting.join_table, self._seat(), invite))

        about = "Paste the invite and press Enter. Tables on this network appear below."
        typed = Item(
            "Invite", about, self._checked(lambda: join(Invite.parse(typed.value))), typed=2000
        )
        tables = self._resources.enter_context(looking_nearby(wait=self._plain))
        about = "The host will have to admit you."
        self._open(
            "Join a table",
            lambda: [
                typed,
                *(Item(describe_table(t), about, partial(join, t.invite)) for t in tables()),
            ],
        )

    def _replays(self) -> None:
        def check(listing: Listing) -> None:
            lines = report(listing.path, verify_path(listing.path))
            self._main.top.cover = Pager("Verdict", [([("", line)], 4) for line in lines])

        items = [
            Item(str(each), "Enter verifies it.", self._checked(partial(check, each)))
            for each in listings(Home())
        ]
        self._open("Replays", lambda: items or [Item("No game has been saved yet.")])

    def _rename(self) -> None:
        def save() -> None:
            remember_name(name.value)
            self._leave_for(lambda: None)

        name = Item(
            "Name", "What the others see.", self._checked(save), player_name(None), typed=MAX_NAME
        )
        self._open("Your name", lambda: [name])


def _option_item(option: Option) -> Item:
    """The first of a game's presets is offered; the other options follow it unless they are set."""
    about = f"{option.meaning[0].upper()}{option.meaning[1:]}: {option.allowed}."
    if option.name == "preset":
        return Item(option.name, about, None, option.words[0], option.words)
    numbers = list(map(str, option.numbers)) if len(option.numbers) <= 10 else []
    return Item(
        option.name,
        about,
        None,
        _USUAL,
        [_USUAL, *option.words, *numbers],
        12 * bool(option.numbers),
    )


def _draw_banner(canvas: Canvas) -> int:
    for index, face in enumerate(("Ad", "Kh", "Dr", "Qc", "Js")):
        draw_card(canvas.part(2 + 7 * index, 0, 7, 5), face)
    canvas.put(40, 1, "D R A G O N   R A I D", "accent")
    canvas.put(40, 2, "No server, and no dealer to trust.")
    canvas.put(40, 3, "A game by classicdrogn", "dim")
    return 7


def _ask_in_lines(main: Form) -> None:
    """Show the top form as a numbered list, until the main one closes or the input ends."""
    while not main.closed:
        page = main.top
        if not isinstance(page, Form):
            assert isinstance(page, Pager)
            for line, _ in page.paragraphs:
                say("".join(text for _, text in line))
            page.closed = True
            continue
        page.tick(0)
        for text in ["", page.title, *([page.problem] if page.problem else [])]:
            say(text)
        page.problem = ""
        for number, item in enumerate(page.items, 1):
            say(
                f"{number:>2}. {item.label}{f' = {item.value}' if item.value else ''}. {item.about}"
            )
        answer = _read("Type a number, or nothing to go back: ")
        if answer is None:
            return
        if answer.isdecimal() and len(answer) < 4 and 1 <= int(answer) <= len(page.items):
            item = page.items[int(answer) - 1]
            if item.values or item.typed:
                item.value = _read(f"{item.label}: ") or item.value
            if item.action:
                item.action()
        else:
            page.closed = not answer
            page.problem = "That is not one of the numbers."


def _read(prompt: str) -> str | None:
    click.echo(prompt, nl=False)
    line = read_line()
    return line.strip() if line else None
