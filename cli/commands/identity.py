"""The arguments of `identity`."""

import click

from . import options as o


@click.group()
def identity() -> None:
    """Show your key, or move it to another machine."""


@identity.command("show")
@o.name
@o.json
def show_identity(name: str | None, as_json: bool) -> None:
    """Print your key and its fingerprint words."""
    from ..run.identities import show

    show(name, as_json=as_json)


@identity.command("export")
@click.argument("file", default="-")
@o.name
@click.option("--passphrase", is_flag=True, help="Ask for a passphrase, and encrypt the key.")
def export_identity(file: str, name: str | None, passphrase: bool) -> None:
    """Write your secret key to FILE, or print it."""
    from ..run.identities import export

    export(name, file, encrypt=passphrase)


@identity.command("import")
@click.argument("file")
@o.name
@click.option("--replace", is_flag=True, help="Set aside the key that this name has now.")
def import_identity(file: str, name: str | None, replace: bool) -> None:
    """Take on an exported key."""
    from ..run.identities import adopt

    adopt(name, file, replace=replace)
