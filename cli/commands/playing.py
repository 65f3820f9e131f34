"""The arguments of the commands that open, join or connect a table."""

from typing import Any

import click

from . import options as o


@click.command()
@o.game
@o.players
@o.bot
@o.settings
@o.material
@o.seat
def play(
    game: str,
    players: int | None,
    bot: str,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    **seat: Any,
) -> None:
    """Play against bots."""
    from ..run.decks import read_material
    from ..run.game import PlayerOptions
    from ..run.seating import TableOptions, play

    table_options = TableOptions.make(game, players, settings, material=read_material(cards, decks))
    play(PlayerOptions.make(**seat, bots=[bot]), table_options, bot)


@click.command()
@o.game
@o.players
@o.settings
@o.material
@click.option("--bots", type=click.IntRange(0), default=0, help="Fill this many seats with bots.")
@o.bot
@o.listen_address
@o.clocks
@o.seat
def host(
    game: str,
    players: int | None,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    bots: int,
    bot: str,
    listen: str | None,
    internet: bool,
    relay: str | None,
    move_time: int,
    bank: int,
    grace: int,
    **seat: Any,
) -> None:
    """Open a table, and print its invite."""
    from ..run.decks import read_material
    from ..run.game import PlayerOptions
    from ..run.seating import TableOptions, host, read_listen_address

    clocks = (move_time, bank, grace)
    table_options = TableOptions.make(game, players, settings, clocks, read_material(cards, decks))
    listen_address = read_listen_address(listen, relay, internet=internet)
    host(PlayerOptions.make(**seat, bots=[bot]), table_options, listen_address, bot, bots)


@click.command()
@click.argument("invite", nargs=-1)
@o.seat
def join(invite: tuple[str, ...], **seat: Any) -> None:
    """Take a seat by invite, or at a table on the LAN."""
    from ..run.game import PlayerOptions
    from ..run.seating import join

    join(PlayerOptions.make(**seat), " ".join(invite))


@click.command()
@click.argument("game_id", metavar="[ID]", default="")
@click.option("--claim", is_flag=True, help="Time out the others, even if none can be reached.")
@o.bots_again
@o.seat
def resume(game_id: str, claim: bool, **seat: Any) -> None:
    """Return to an unfinished game: by default the latest.

    With an ID, it also takes up a finished game that still lacks somebody's signature.
    """
    from ..run.seating import resume

    resume(game_id, claim=claim, **seat)


@click.command()
@click.argument("game", metavar="FILE|ID")
@o.name
def accept(game: str, name: str | None) -> None:
    """Sign that you accept a timeout or an early end, for good."""
    from ..run.accepting import accept

    accept(game, name)


@click.command()
@click.argument("game_id", metavar="ID")
def repair(game_id: str) -> None:
    """Keep what is left of a game's damaged files."""
    from ..run.resuming import repair

    repair(game_id)


@click.command()
@click.argument("invite", nargs=-1, required=True)
@o.plain
@o.json
def watch(invite: tuple[str, ...], plain: bool, as_json: bool) -> None:
    """Follow a game as a spectator, verifying it as it goes."""
    from ..run.game import PlayerOptions
    from ..run.seating import watch

    watch(PlayerOptions("spectator", plain=plain, as_json=as_json), " ".join(invite))


@click.command()
@click.option("--listen", metavar="ADDR:PORT", required=True, help="Where to listen.")
@o.json
def relay(listen: str, as_json: bool) -> None:
    """Connect players who are all behind NATs."""
    from ..run.relaying import run_relay

    run_relay(listen, as_json=as_json)
