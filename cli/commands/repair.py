"""`dragonraid repair` saves the whole entries of a damaged replay or seat file."""

import click

from dragonraid.replays.store import repairing
from dragonraid.replays.store.home import Home

from ..system.output import Failure, say


@click.command("repair")
@click.argument("game_id", metavar="ID")
def command(game_id: str) -> None:
    """Keep what is left of a game's damaged files."""
    seats = Home().seat_files(game_id) if game_id else []
    if not seats:
        raise Failure(f"No game called {game_id} was played from here; see 'dragonraid replays'.")
    if len({files.id[:12] for files in seats}) > 1:
        raise Failure(f"Several saved games start with {game_id}; give more of the id.")
    repaired = False
    for files in seats:
        for each in repairing.repair(files):
            repaired = True
            say(f"{each.path} now holds the entries that were whole: {each.entries}.")
            say(f"The damaged file is kept as {each.original}.")
            if each.path == files.seat:
                say(
                    "Warning: if this seat had sent an entry that is now lost, and the others hide "
                    "it, playing on may sign another in its place, which counts as a foul."
                )
    if repaired:
        say("When the game is resumed, the rest is fetched from the other players.")
    else:
        say("Its files need no repair.")
