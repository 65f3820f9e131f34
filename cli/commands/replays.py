"""The arguments of the commands that read replays."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import click

from . import options as o

if TYPE_CHECKING:
    from dragonraid.replays.store.library import Query

_file = click.argument("file", metavar="FILE|ID")
_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y"])
_filters: Callable[[Any], Any] = o.together(
    click.option("--player", default="", help="Part of a name, or the start of a key."),
    click.option("--game"),
    click.option("--event", default="", help="Part of a tournament's name."),
    click.option("--date", type=_DAY, metavar="YYYY-MM-DD"),
    click.option("--since", type=_DAY, metavar="YYYY-MM-DD"),
    click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="That day included."),
)


def _query(player: str, game: str | None, event: str, **days: datetime | None) -> "Query":
    from dragonraid.engine.registry import find_game
    from dragonraid.replays.store.library import Query

    first, last = (days["date"] or days[end] for end in ("since", "until"))
    try:
        span = {"since": first.timestamp()} if first else {}
        span |= {"until": (last + timedelta(days=1)).timestamp()} if last else {}
    except (ValueError, OverflowError, OSError):
        raise click.UsageError("That date is out of range") from None
    return Query(
        player.encode(errors="replace").decode(),
        find_game(game).name if game else "",
        event,
        **span,
    )


@click.command()
@click.argument("files", metavar="FILE|ID|FOLDER...", nargs=-1, required=True)
@click.option(
    "--explain",
    metavar="ROUND",
    type=click.IntRange(1),
    help="Follow one round's deal, entry by entry.",
)
@o.json
def verify(files: tuple[str, ...], explain: int | None, as_json: bool) -> None:
    """Check every signature, proof and move of a replay."""
    from ..run.verifying import explain_file, verify_files

    if explain:
        explain_file(files, explain, as_json=as_json)
    else:
        verify_files(files, as_json=as_json)


@click.command()
@_file
@o.plain
def replay(file: str, plain: bool) -> None:
    """Watch a game again."""
    from ..run.replaying import replay

    replay(file, plain=plain)


@click.command()
@_file
@click.option(
    "--format",
    type=click.Choice(["text", "json", "html"], False),
    default="text",
    show_default=True,
)
@click.option("--out", metavar="FILE", help="[default: standard output]")
def export(file: str, format: str, out: str | None) -> None:
    """Write a game as text, as JSON or as a web page."""
    from ..run.replaying import export

    export(file, format, out)


@click.command()
@_file
@o.name
def disclose(file: str, name: str | None) -> None:
    """Show your cards in a finished game's replay, for good."""
    from ..run.replaying import disclose

    disclose(file, name)


@click.command()
@click.argument("files", metavar="[FILE|ID|FOLDER]...", nargs=-1)
@click.option(
    "--shuffles", type=click.IntRange(1, 100_000), help="Test this many fresh deals instead."
)
@click.option(
    "--players", type=click.IntRange(2, 12), default=2, show_default=True, help="Who shuffle each."
)
@click.option(
    "--cards", type=click.IntRange(2, 216), default=54, show_default=True, help="In each."
)
@o.json
def fairness(
    files: tuple[str, ...], shuffles: int | None, players: int, cards: int, as_json: bool
) -> None:
    """Test that cards and dice come up evenly: by default in your saved games."""
    from ..run.fairness import over_replays, over_shuffles

    if files and shuffles:
        raise click.UsageError("Give replays or --shuffles, not both")
    if shuffles:
        over_shuffles(shuffles, players, cards, as_json=as_json)
    else:
        over_replays(files, as_json=as_json)


@click.group(invoke_without_command=True)
@_filters
@o.json
@click.pass_context
def replays(context: click.Context, /, as_json: bool, **filters: Any) -> None:
    """List and search the saved games."""
    if context.invoked_subcommand is None:
        from ..run.library import list_replays

        list_replays(_query(**filters), as_json=as_json)


@replays.command()
@o.name
@_filters
@o.json
def record(name: str | None, as_json: bool, **filters: Any) -> None:
    """Show how you have fared against each opponent."""
    from ..run.library import show_record

    show_record(name, _query(**filters), as_json=as_json)


@replays.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def import_files(files: tuple[str, ...]) -> None:
    """Verify and keep replays, or add their disclosures to yours."""
    from ..run.library import import_files

    import_files(files)


@replays.command()
def rebuild() -> None:
    """Make the index anew from the files."""
    from ..run.library import rebuild

    rebuild()
