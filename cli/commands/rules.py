"""`dragonraid rules` shows a game's rulebook."""

import click

from ..frontends import show_rules
from . import options


@click.command("rules")
@options.game
@options.plain
def command(game: str, plain: bool) -> None:
    """Show a game's rules and options."""
    show_rules(game, plain=plain)
