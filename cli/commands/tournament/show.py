"""`dragonraid tournament show` prints how an event stands."""

import click

from dragonraid.replays.store.home import Home
from dragonraid.tournament.host.store import Store

from ...frontends.events import show_event
from .. import options


@click.command("show")
@click.argument("name")
@options.json
def command(name: str, as_json: bool) -> None:
    """Draw the bracket and the standings."""
    store = Store(Home())
    show_event(store, store.load(name), as_json=as_json)
