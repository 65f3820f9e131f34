"""`dragonraid tournament host` runs an event, with a console for its organiser."""

import click

from ...frontends.events import open_console
from ...run.options import read_listen_address
from .. import options


@click.command("host")
@click.argument("name")
@options.bots_again
@options.listen_address
@options.plain
@options.json
def command(
    name: str,
    bots: tuple[str, ...],
    listen: str | None,
    internet: bool,
    relay: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Open an event, or take it up again, and print its invite."""
    given = listen or relay or internet
    address = read_listen_address(listen, relay, internet=internet) if given else None
    open_console(name, address, bots, plain=plain, as_json=as_json)
