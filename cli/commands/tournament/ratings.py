"""`dragonraid tournament ratings` lists the players, best first."""

import click

from dragonraid.engine.registry import find_game
from dragonraid.p2p import fingerprint
from dragonraid.replays.store.home import Home
from dragonraid.tournament.host.store import Store, own_events
from dragonraid.tournament.ratings import Ratings

from ...system.output import emit, say
from .. import options


@click.command("ratings")
@options.game
@options.json
def command(game: str, as_json: bool) -> None:
    """Rate the players of all your events."""
    rated = Ratings(own_events(Store(Home())), find_game(game).name).players
    for known_as, each in sorted(rated.items(), key=lambda item: -item[1].rating):
        words = fingerprint(known_as) if isinstance(known_as, bytes) else ""
        if as_json:
            emit("rating", name=each.name, rating=each.rating, games=each.games, fingerprint=words)
        else:
            say(f"{each.rating:>5} after {each.games:>3} games  {each.name}  {words}")
