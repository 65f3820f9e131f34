"""Disclosing one's cards after a game, and taking in other people's copies of a replay."""

from contextlib import suppress
from pathlib import Path

from dragonraid.p2p import Record, Refused, Table
from dragonraid.p2p.net.crew import bot_identity, bot_number, keyring_seed
from dragonraid.p2p.protocol.entries import Disclosure, Remark
from dragonraid.p2p.protocol.keyring import Keyring
from dragonraid.p2p.protocol.player import Player

from .format import read_records, write_records
from .home import Home, HomeError
from .names import folded
from .verifier import Verdict, verify_file


def disclose(home: Home, path: Path, name: str | None = None) -> list[str]:
    """Add the card keys of a person and their bots to a replay, and return their names.

    Each is the key of one deal. It tells nothing of an identity key, or of any other game.
    Raises `HomeError`.
    """
    verdict = _valid(path)
    if not verdict.finished:
        raise HomeError("Cards can be disclosed only once the game is over.")
    records, table, roots = _replay(path)
    tickets = [t for t in home.tickets(table.id) if name is None or folded(t.name) == folded(name)]
    if len(tickets) > 1:
        raise HomeError(
            f"{' and '.join(t.name for t in tickets)} played it from here; give --name."
        )
    if not tickets or (own := home.identity(tickets[0].name)).key not in table.keys:
        raise HomeError(f"{name or 'You'} did not play that game from here.")
    seed, person = tickets[0].seed, table.keys.index(own.key)
    bots = (bot_identity(seed, bot_number(p)) for p in table.charter.players if p.runner == person)
    names = []
    for identity in (own, *bots):
        player = Player(table, identity, secret := keyring_seed(seed, identity.key))
        names.append(table.charter.players[player.place].name)
        for deal, root in roots.items():
            with suppress(Refused):  # They had left by then, or have disclosed it already.
                table.accept(
                    record := player.remark(Disclosure(deal, Keyring(secret).card_key(root)))
                )
                records.append(record)
    write_records(path, records, closed=True)
    return names


def import_replay(home: Home, path: Path) -> Path:
    """Keep a valid replay; or, if that game is here with the same end, add its disclosures.

    Raises `HomeError`.
    """
    theirs = _valid(path)
    for own in home.replays():
        ours = verify_file(own) if own.stem.startswith(theirs.game.hex()[:12]) else None
        if isinstance(ours, Verdict) and ours.finished and ours.head == theirs.head:
            records, table, _ = _replay(own)
            for record in read_records(path):
                if record.opening[0] == Remark.tag:
                    with suppress(Refused):
                        table.accept(record)
                        records.append(record)
            write_records(own, records, closed=True)
            return own
    copy = home.replay_of(theirs.game, theirs.head + bytes([theirs.finished]))
    write_records(copy, read_records(path), closed=theirs.ending is not None)
    return copy


def _valid(path: Path) -> Verdict:
    verdict = verify_file(path)
    if isinstance(verdict, OSError):
        raise verdict
    if not isinstance(verdict, Verdict):
        raise HomeError(f"{path} {verdict}.")
    if not (verdict.valid and verdict.charter):
        raise HomeError(f"{path} is not a valid replay; 'dragonraid verify' says why.")
    return verdict


def _replay(path: Path) -> tuple[list[Record], Table, dict[int, bytes]]:
    """A replay that has just been verified, with the start of each deal's side chain."""
    records = list(read_records(path))
    table, roots = Table(records[0], trusting=True), {}
    for record in records[1:]:
        table.accept(record)
        roots[table.dealer.deck.number] = table.dealer.deck.root
    return records, table, roots
