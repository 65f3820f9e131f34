"""`dragonraid accept` signs an end that the program never signs unasked."""

import click

from dragonraid.replays import accepting
from dragonraid.replays.store.home import Home

from ..system.output import say
from . import options


@click.command("accept")
@options.replay
@options.name
def command(file: str, name: str | None) -> None:
    """Sign that you accept a timeout or an early end, for good."""
    home = Home()
    accepted = accepting.accept(home, accepting.find_end(home, file, name), name)
    table = accepted.table
    assert table.result is not None
    assert table.grading is not None
    names = [player.name for player in table.charter.players]
    places = dict(zip(table.seating, table.result.places, strict=True))
    say(f"{names[accepted.person]} has accepted this end of game {table.id.hex()[:12]}:")
    for incident in table.incidents:
        say(f"  {names[incident.player]} {incident.reason}.")
    if table.last_round:
        say("  The organiser called the last round.")
    for player in sorted(places, key=lambda player: places[player]):
        say(f"  Place {places[player]}: {names[player]}")
    say(f"The result is now {table.grading.grade} in {accepted.replay}")
    say("Send that file to the others, who add it to theirs with: dragonraid replays import FILE")
