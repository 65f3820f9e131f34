"""Every command's arguments. Each imports its work late, so that `--help` is quick."""

import io
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from .output import Failure

F = TypeVar("F", bound=Callable[..., Any])


def _together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _settings(
    context: click.Context, param: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Failure(
                f"Write --set as OPTION=VALUE, not {pair!r}; 'dragonraid rules' lists them."
            )
        if settings.setdefault(name.strip().lower(), value) != value:
            raise Failure(f"The option {name} is set twice, to different values.")
    return settings


_game = click.argument("game", default="dragon-raid")
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_plain = click.option("--plain", is_flag=True, help="Lines of text, for screen readers and pipes.")
_name = click.option("--name", help="Who you are. Each name has its own key.")
_set = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUE",
    callback=_settings,
    help="A game option; repeatable.",
)
_cards = click.option("--cards", metavar="FILE", help="A card set, in place of the game's own.")
_material: Callable[[Any], Any] = _together(
    _cards,
    click.option("--deck", "decks", metavar="FILE", multiple=True, help="A further deck list."),
)
_players = click.option("--players", type=int, help="How many play, you included.  [default: 2]")
_seat: Callable[[Any], Any] = _together(
    _name, click.option("--auto", metavar="LEVEL", help="Have a bot play your seat."), _plain, _json
)
_SECONDS = click.IntRange(0, 86_400)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dragonraid")
@_plain
@click.pass_context
def dragonraid(context: click.Context, plain: bool) -> None:
    """Card games between peers, with no server and no dealer to trust.

    Without a command it opens the menu. LEVEL is random or basic.
    """
    if context.invoked_subcommand is None:
        from .menu import run_menu

        run_menu(plain=plain)


@dragonraid.command()
@_game
@_players
@click.option("--bot", default="basic", show_default=True, metavar="LEVEL", help="Your opponents.")
@_set
@_material
@_seat
def play(
    game: str,
    players: int | None,
    bot: str,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    **seat: Any,
) -> None:
    """Play against bots."""
    from .decks import read_material
    from .sitting import Seat, Tabling, play

    tabling = Tabling.make(game, players, settings, material=read_material(cards, decks))
    play(Seat.make(**seat), tabling, bot)


@dragonraid.command()
@_game
@_players
@_set
@_material
@click.option("--bots", type=click.IntRange(0), default=0, help="Fill this many seats with bots.")
@click.option("--bot", default="basic", show_default=True, metavar="LEVEL", help="Those bots.")
@click.option(
    "--listen", metavar="ADDR:PORT", default=":0", help="Where to listen.  [default: everywhere]"
)
@click.option("--internet", is_flag=True, help="Ask the router to forward a port.")
@click.option("--relay", metavar="ADDR:PORT", help="Be reachable through this relay too.")
@click.option(
    "--move-time",
    type=_SECONDS,
    default=90,
    show_default=True,
    help="Seconds a move; 0 for no limit.",
)
@click.option(
    "--bank",
    type=_SECONDS,
    default=600,
    show_default=True,
    help="Spare seconds for the whole game.",
)
@click.option(
    "--grace",
    type=click.IntRange(5, 86_400),
    default=90,
    show_default=True,
    help="Seconds to reconnect.",
)
@_seat
def host(
    game: str,
    players: int | None,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    bots: int,
    bot: str,
    listen: str,
    internet: bool,
    relay: str | None,
    move_time: int,
    bank: int,
    grace: int,
    **seat: Any,
) -> None:
    """Open a table, and print its invite."""
    from .decks import read_material
    from .sitting import Seat, Tabling, host, read_doors

    clocks = (move_time, bank, grace)
    tabling = Tabling.make(game, players, settings, clocks, read_material(cards, decks))
    host(Seat.make(**seat), tabling, read_doors(listen, relay, internet=internet), bot, bots)


@dragonraid.command()
@click.argument("invite", nargs=-1)
@_seat
def join(invite: tuple[str, ...], **seat: Any) -> None:
    """Take a seat by invite, or at a table on the LAN."""
    from .sitting import Seat, join

    join(Seat.make(**seat), " ".join(invite))


@dragonraid.command()
@click.argument("game_id", metavar="[ID]", default="")
@click.option("--claim", is_flag=True, help="Time out the others, even if none can be reached.")
@_seat
def resume(game_id: str, claim: bool, **seat: Any) -> None:
    """Return to an unfinished game: by default the latest."""
    from .sitting import resume

    resume(game_id, claim=claim, **seat)


@dragonraid.command()
@click.argument("invite", nargs=-1, required=True)
@_plain
@_json
def watch(invite: tuple[str, ...], plain: bool, as_json: bool) -> None:
    """Follow a game as a spectator, verifying it as it goes."""
    from .sitting import Seat, watch

    watch(Seat("spectator", plain=plain, as_json=as_json), " ".join(invite))


@dragonraid.command()
@_game
@_name
@_plain
def tutorial(game: str, name: str | None, plain: bool) -> None:
    """Learn a game in ten minutes."""
    from .sitting import Seat, tutor

    tutor(Seat.make(name=name, plain=plain), game)


@dragonraid.command()
@_game
@_plain
def rules(game: str, plain: bool) -> None:
    """Show a game's rules and options."""
    from .rulebook import show_rules

    show_rules(game, plain=plain)


@dragonraid.command()
@click.argument("file")
@_json
def position(file: str, as_json: bool) -> None:
    """Play out a position file, and check its [expect]."""
    from .analysis import position

    position(file, as_json=as_json)


@dragonraid.command()
@_game
@click.option(
    "--bots",
    default="basic,basic",
    show_default=True,
    metavar="LEVEL,...",
    help="One for each player.",
)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@_set
@_material
@click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, help="Processes; the result is the same."
)
@_json
def simulate(
    game: str,
    bots: str,
    games: int,
    seed: int,
    settings: dict[str, str],
    cards: str | None,
    decks: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """Have bots play many games, with seats rotating."""
    from dragonraid.engine import Simulation, find_game

    from .analysis import simulate
    from .decks import read_material

    material = str(read_material(cards, decks))
    simulation = Simulation(find_game(game), bots.split(","), settings, seed, material)
    simulate(simulation, games, jobs, as_json=as_json)


@dragonraid.command()
@click.argument("files", metavar="FILE|ID...", nargs=-1, required=True)
@_json
def verify(files: tuple[str, ...], as_json: bool) -> None:
    """Check every signature, proof and move of a replay."""
    from .verifying import verify_files

    verify_files(files, as_json=as_json)


@dragonraid.command()
@_json
def replays(as_json: bool) -> None:
    """List the saved games."""
    from .verifying import list_replays

    list_replays(as_json=as_json)


@dragonraid.command()
@click.option("--listen", metavar="ADDR:PORT", required=True, help="Where to listen.")
@_json
def relay(listen: str, as_json: bool) -> None:
    """Connect players who are all behind NATs."""
    from .relaying import run_relay

    run_relay(listen, as_json=as_json)


@dragonraid.group()
def deck() -> None:
    """List, show and check decks and card sets."""


@deck.command("list")
@click.argument("game", required=False)
@_cards
@_json
def list_decks(game: str | None, cards: str | None, as_json: bool) -> None:
    """Name the ready decks, of one game or of all."""
    from .decks import list_decks

    list_decks(game, cards, as_json=as_json)


@deck.command("show")
@click.argument("game")
@click.argument("name", metavar="[NAME|FILE]", required=False)
@_cards
@_json
def show_deck(game: str, name: str | None, cards: str | None, as_json: bool) -> None:
    """Print a deck, or the whole set, with each card's rules."""
    from .decks import show_deck

    show_deck(game, name, cards, as_json=as_json)


@deck.command("check")
@click.argument("game")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@_cards
@_json
def check_decks(game: str, files: tuple[str, ...], cards: str | None, as_json: bool) -> None:
    """Check deck lists, or a card set, against a game's rules."""
    from .decks import check_decks

    check_decks(game, files, cards, as_json=as_json)


@dragonraid.group()
def identity() -> None:
    """Show your key, or move it to another machine."""


@identity.command("show")
@_name
@_json
def show_identity(name: str | None, as_json: bool) -> None:
    """Print your key and its fingerprint words."""
    from .identities import show

    show(name, as_json=as_json)


@identity.command("export")
@click.argument("file", default="-")
@_name
@click.option("--passphrase", is_flag=True, help="Ask for a passphrase, and encrypt the key.")
def export_identity(file: str, name: str | None, passphrase: bool) -> None:
    """Write your secret key to FILE, or print it."""
    from .identities import export

    export(name, file, encrypt=passphrase)


@identity.command("import")
@click.argument("file")
@_name
@click.option("--replace", is_flag=True, help="Set aside the key that this name has now.")
def import_identity(file: str, name: str | None, replace: bool) -> None:
    """Take on an exported key."""
    from .identities import adopt

    adopt(name, file, replace=replace)


def main() -> None:
    """Run the command line, and exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(dragonraid.main(prog_name="dragonraid", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "dragonraid"
        failure = Failure(f"{error.format_message().rstrip('.')} (see '{command} --help').")
    except (click.Abort, KeyboardInterrupt):
        failure = Failure("Interrupted.", 1)
    except Exception as error:
        from .failures import explain

        failure = explain(error)
    failure.show()
    sys.exit(failure.exit_code)
