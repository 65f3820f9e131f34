"""`dragonraid disclose` adds a player's hidden cards to a replay."""

import click

from dragonraid.replays import sharing
from dragonraid.replays.store.home import Home

from ..system.output import say
from . import options


@click.command("disclose")
@options.replay
@options.name
def command(file: str, name: str | None) -> None:
    """Show your cards in a finished game's replay, for good."""
    home = Home()
    path = home.find_replay(file)
    names = sharing.disclose(home, path, name)
    say(f"{path} now shows every card of {' and '.join(names)}, to whoever gets a copy.")
    say("The other players can add that to their own with: dragonraid replays import FILE")
