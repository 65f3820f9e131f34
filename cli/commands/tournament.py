"""The arguments of `tournament`."""

from typing import Any

import click

from . import options as o

_name = click.argument("name")


@click.group()
def tournament() -> None:
    """Run an event in which Armies march on."""


@tournament.command()
@_name
@click.option(
    "--format",
    required=True,
    type=click.Choice(["single", "double", "swiss", "round-robin", "groups"], False),
)
@click.option("--game", default="dragon-raid", show_default=True)
@click.option(
    "--roster", metavar="FILE", help="A CSV with name, seed, bot and key; or a list of names."
)
@click.option("--bots", type=click.IntRange(0, 256), default=0, help="Enter this many bots too.")
@o.bot
@click.option(
    "--players", type=o.COUNT, default=0, help="Start when this many are in.  [default: the roster]"
)
@click.option("--table-size", type=int, default=2, show_default=True, help="In a knockout.")
@click.option("--advance", type=int, default=1, show_default=True, help="From each knockout table.")
@click.option(
    "--stages", type=o.COUNT, default=0, help="Of a Swiss event.  [default: log2 of the entrants]"
)
@click.option("--groups", type=o.COUNT, default=0, help="[default: groups of about four]")
@click.option(
    "--qualify", type=click.IntRange(1, 256), default=2, show_default=True, help="From each group."
)
@click.option(
    "--seeding",
    type=click.Choice(["roster", "rating", "draw"], False),
    default="roster",
    show_default=True,
)
@click.option(
    "--carry", type=click.Choice(["whole", "scaled"], False), default="whole", show_default=True
)
@o.settings
@click.option(
    "--schedule",
    multiple=True,
    metavar="OPTION=A,B,...",
    callback=o.read_pairs,
    help="An option's value by stage.",
)
@o.material
@o.seconds("--time-limit", 0, "Seconds a stage, after which the last round is called; 0 for none.")
@o.seconds("--no-show", 180, "Seconds for which a table waits for its players.")
@o.seconds("--interval", 15, "Seconds between stages that people play.")
@o.clocks
def new(
    name: str,
    game: str,
    roster: str | None,
    bots: int,
    bot: str,
    settings: dict[str, str],
    schedule: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    move_time: int,
    bank: int,
    grace: int,
    **shape: Any,
) -> None:
    """Found an event."""
    from dragonraid.p2p.protocol.entries import Clocks

    from ..run.decks import read_material
    from ..run.tournaments import announce, found_event

    material, clocks = read_material(cards, decks), Clocks(move_time, bank, grace)
    announce(
        found_event(
            name,
            game,
            settings,
            schedule,
            material,
            clocks,
            roster,
            [bot] * bots,
            **shape,
        )
    )


@tournament.command()
@_name
@o.bots_again
@o.listen_address
@o.plain
@o.json
def host(
    name: str,
    bots: tuple[str, ...],
    listen: str | None,
    internet: bool,
    relay: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Open an event, or take it up again, and print its invite."""
    from ..run.seating import read_listen_address
    from ..run.tournaments import host

    listen_address = (
        read_listen_address(listen, relay, internet=internet)
        if listen or relay or internet
        else None
    )
    host(name, listen_address, bots, plain=plain, as_json=as_json)


@tournament.command()
@_name
@click.argument("words", metavar="ORDER...", nargs=-1, required=True)
def order(name: str, words: tuple[str, ...]) -> None:
    """Give a console's order while the event is not hosted."""
    from ..run.tournaments import order

    order(name, words)


@tournament.command()
@_name
@o.json
def show(name: str, as_json: bool) -> None:
    """Draw the bracket and the standings."""
    from ..run.tournaments import show

    show(name, as_json=as_json)


@tournament.command("list")
@o.json
def list_events(as_json: bool) -> None:
    """Name your events."""
    from ..run.tournaments import list_events

    list_events(as_json=as_json)


@tournament.command()
@o.game
@o.json
def ratings(game: str, as_json: bool) -> None:
    """Rate the players of all your events."""
    from ..run.tournaments import ratings

    ratings(game, as_json=as_json)


@tournament.command()
@_name
@click.option(
    "--format",
    type=click.Choice(["html", "csv", "json"], False),
    default="html",
    help="html, the default, is a folder with the page, the other two and every replay.",
)
@click.option(
    "--out", metavar="PATH", help="[default: a folder named after it, or standard output]"
)
def export(name: str, format: str, out: str | None) -> None:
    """Write an event out."""
    from ..run.tournaments import export_event

    export_event(name, format, out)


@tournament.command()
@click.argument("name", metavar="NAME|FOLDER")
@o.json
def verify(name: str, as_json: bool) -> None:
    """Recompute a whole event from its minutes and replays."""
    from ..run.tournaments import verify

    verify(name, as_json=as_json)
