"""The command `identity`."""

import sys
from pathlib import Path
from typing import Final

import click

from dragonraid.p2p import fingerprint
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.replays.disk import open_private
from dragonraid.replays.home import Home

from .names import player_name
from .output import Failure, emit, say

_MAX_PEM: Final = 4096


def show(name: str | None, *, as_json: bool) -> None:
    name = player_name(name)
    key = Home().identity(name).key
    if as_json:
        emit("identity", name=name, key=key.hex(), fingerprint=fingerprint(key))
    else:
        say(f"{name}: {fingerprint(key)}")
        say(f"Key {key.hex()}")


def export(name: str | None, file: str, *, encrypt: bool) -> None:
    name, home = player_name(name), Home()
    if not home.has_identity(name):
        raise Failure(f"There is no key for {name} here; check --name.")
    passphrase = _ask_passphrase(confirm=True) if encrypt else None
    pem = home.identity(name).to_pem(passphrase)
    if file == "-":
        sys.stdout.write(pem.decode())
        return
    with open(file, "xb", opener=open_private) as out:
        out.write(pem)
    say(f"{file} holds {name}'s secret key: whoever has it can play as them.")


def adopt(name: str | None, file: str, *, replace: bool) -> None:
    name, home = player_name(name), Home()
    with click.open_file(file, "rb") as source:
        pem = source.read(_MAX_PEM)
    try:
        identity = Identity.from_pem(pem, _ask_passphrase() if b"ENCRYPTED" in pem else None)
    except (ValueError, TypeError):
        raise Failure(f"{file} is not an exported key, or the passphrase is wrong.") from None
    if home.has_identity(name) and home.identity(name).key != identity.key:
        if not replace:
            raise Failure(f"{name} has another key here; use --replace, or another --name.")
        old: Path = home.retire_identity(name)
        say(f"The earlier key is kept as {old}.")
    home.keep_identity(name, identity)
    say(f"{name}: {fingerprint(identity.key)}")


def _ask_passphrase(*, confirm: bool = False) -> bytes:
    typed: str = click.prompt("Passphrase", hide_input=True, confirmation_prompt=confirm, err=True)
    return typed.encode()
