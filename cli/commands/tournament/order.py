"""`dragonraid tournament order` changes an event without opening it to its entrants."""

import click

from dragonraid.replays.store.home import Home
from dragonraid.tournament.host.commands import run_command
from dragonraid.tournament.host.minute_writer import MinuteWriter
from dragonraid.tournament.host.store import Store
from dragonraid.tournament.outline import outline

from ...run.own_bots import load_bots
from ...system.output import say


@click.command("order")
@click.argument("name")
@click.argument("words", metavar="ORDER...", nargs=-1, required=True)
def command(name: str, words: tuple[str, ...]) -> None:
    """Give a console's order while the event is not hosted."""
    store = Store(Home())
    with store.holding(name):
        verb, *rest = " ".join(words).split() or [""]
        minute_writer = MinuteWriter(store, name, load_bots(rest if verb.lower() == "bots" else ()))
        run_command(" ".join(words), minute_writer)
        minute_writer.save()
    say(f"{outline(minute_writer.event).status}.")
