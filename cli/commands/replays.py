"""The arguments of the commands that read replays."""

import click

from . import options as o


@click.command()
@click.argument("files", metavar="FILE|ID...", nargs=-1, required=True)
@o.json
def verify(files: tuple[str, ...], as_json: bool) -> None:
    """Check every signature, proof and move of a replay."""
    from ..verifying import verify_files

    verify_files(files, as_json=as_json)


@click.command()
@o.json
def replays(as_json: bool) -> None:
    """List the saved games."""
    from ..verifying import list_replays

    list_replays(as_json=as_json)
