"""`dragonraid replay` opens the replay viewer."""

import click

from ..frontends import show_replay
from . import options


@click.command("replay")
@options.replay
@options.plain
def command(file: str, plain: bool) -> None:
    """Watch a game again."""
    show_replay(file, plain=plain)
