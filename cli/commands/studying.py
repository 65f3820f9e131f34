"""The arguments of the commands that teach or analyse a game."""

import click

from . import options as o


@click.command()
@o.game
@o.name
@o.plain
def tutorial(game: str, name: str | None, plain: bool) -> None:
    """Learn a game in ten minutes."""
    from ..run.game import PlayerOptions
    from ..run.seating import tutor

    tutor(PlayerOptions.make(name=name, plain=plain), game)


@click.command()
@o.game
@o.plain
def rules(game: str, plain: bool) -> None:
    """Show a game's rules and options."""
    from ..run.rulebook import show_rules

    show_rules(game, plain=plain)


@click.command()
@click.argument("file")
@o.json
def position(file: str, as_json: bool) -> None:
    """Play out a position file, and check its [expect]."""
    from ..run.analysis import position

    position(file, as_json=as_json)


@click.command()
@o.game
@click.option(
    "--bots",
    default="basic,basic",
    show_default=True,
    metavar="LEVEL,...",
    help="One for each player.",
)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@o.settings
@o.material
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    show_default="all cores",
    help="Processes; the result is the same.",
)
@o.json
def simulate(
    game: str,
    bots: str,
    games: int,
    seed: int,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
) -> None:
    """Have bots play many games, with seats rotating."""
    from dragonraid.engine.registry import find_game
    from dragonraid.engine.simulation import Simulation

    from ..run.analysis import simulate
    from ..run.decks import read_material
    from ..run.own_bots import load_bots

    material, levels = str(read_material(cards, decks)), bots.split(",")
    simulation = Simulation(find_game(game), levels, settings, seed, material, load_bots(levels))
    simulate(simulation, games, jobs, as_json=as_json)


@click.group()
def deck() -> None:
    """List, show and check decks and card sets."""


@deck.command("list")
@click.argument("game", required=False)
@o.cards
@o.json
def list_decks(game: str | None, cards: str | None, as_json: bool) -> None:
    """Name the ready decks, of one game or of all."""
    from ..run.decks import list_decks

    list_decks(game, cards, as_json=as_json)


@deck.command("show")
@click.argument("game")
@click.argument("name", metavar="[NAME|FILE]", required=False)
@o.cards
@o.json
def show_deck(game: str, name: str | None, cards: str | None, as_json: bool) -> None:
    """Print a deck, or the whole set, with each card's rules."""
    from ..run.decks import show_deck

    show_deck(game, name, cards, as_json=as_json)


@deck.command("check")
@click.argument("game")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@o.cards
@o.json
def check_decks(game: str, files: tuple[str, ...], cards: str | None, as_json: bool) -> None:
    """Check deck lists, or a card set, against a game's rules."""
    from ..run.decks import check_decks

    check_decks(game, files, cards, as_json=as_json)


@click.command()
@click.argument("parts", metavar="[PART]...", nargs=-1)
@o.json
def bench(parts: tuple[str, ...], as_json: bool) -> None:
    """Measure this machine against the targets for speed.

    A PART is shuffle, duel, table, playouts or startup. All five take about three minutes.
    """
    from ..bench import bench

    bench(parts, as_json=as_json)
