"""The menu's pages for playing, hosting and joining."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Final

from ..fullscreen.form import Item
from .navigation import Navigator

if TYPE_CHECKING:
    from dragonraid.engine import Option

_USUAL: Final = "usual"


def set_up(menu: Navigator, name: str, *, hosting: bool) -> None:
    from dragonraid.engine.contract import Setup
    from dragonraid.engine.errors import SetupError
    from dragonraid.engine.registry import find_game

    game = find_game(name)
    players = Item(
        "players",
        "How many play, you included.",
        None,
        str(game.players[0]),
        list(map(str, game.players)),
        2,
    )
    level = Item("bots", "How well the bots play.", None, "basic", [*game.bots, "expert", "random"])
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
        return count, {each.label: each.value for each in options if each.value not in (_USUAL, "")}

    def current() -> list[Item]:
        """With what each usual value comes to."""
        with suppress(SetupError):
            settled = game.configure(Setup(*chosen())).settings
            for option in options:
                option.aside = settled[option.label] if option.value == _USUAL else ""
        return items

    def start() -> None:
        from dragonraid.p2p.protocol.entries import Clocks

        from ..run import seating

        count, settings = chosen()
        if hosting:
            usual = Clocks()
            table_options = seating.TableOptions.make(
                game.name, count, settings, (usual.move, usual.bank, usual.grace)
            )
            listen_address = seating.read_listen_address(
                ":0", relay.value or None, internet=reach.value == "internet"
            )
            menu.leave_for(partial(seating.host, menu.seat(), table_options, listen_address))
        else:
            table_options = seating.TableOptions.make(game.name, count, settings)
            menu.leave_for(partial(seating.play, menu.seat(), table_options, level.value))

    go = Item(
        "Open the table" if hosting else "Start",
        "Or first change anything below.",
        menu.checked(start),
    )
    items = [go, players, *([reach, relay] if hosting else [level]), *options]
    menu.open(f"{game.title} · {'Host a table' if hosting else 'Play against bots'}", current)


def find_table(menu: Navigator) -> None:
    from dragonraid.p2p.net.invite import Invite

    from ..run import seating
    from ..run.nearby import describe_table, looking_nearby

    def join(invite: Invite) -> None:
        menu.leave_for(partial(seating.join_table, menu.seat(), invite))

    about = "Paste the invite and press Enter. Tables on this network appear below."
    typed = Item("Invite", about, menu.checked(lambda: join(Invite.parse(typed.value))), typed=2000)
    tables = menu.resources.enter_context(looking_nearby(wait=menu.plain))
    about = "The host will have to admit you."
    menu.open(
        "Join a table",
        lambda: [
            typed,
            *(Item(describe_table(t), about, partial(join, t.invite)) for t in tables()),
        ],
    )


def _option_item(option: "Option") -> Item:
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
