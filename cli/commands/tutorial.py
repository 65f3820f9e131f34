"""`dragonraid tutorial` teaches a game."""

import click

from ..frontends import frontend_for
from ..run.local import teach
from ..run.options import PlayerOptions
from . import options


@click.command("tutorial")
@options.game
@options.name
@options.plain
def command(game: str, name: str | None, plain: bool) -> None:
    """Learn a game in ten minutes."""
    player = PlayerOptions.make(name, plain=plain)
    teach(game, player.name, frontend_for(player))
