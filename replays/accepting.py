"""Accepting the end of a game, by a person whose signature the result needs to be proved."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from dragonraid.p2p import Record, Table
from dragonraid.p2p.net.local_players import keyring_seed
from dragonraid.p2p.net.messages import Logged
from dragonraid.p2p.protocol.entries import ENTRIES, Accept, Countersign, Leave, Link, Remark
from dragonraid.p2p.protocol.player import Player

from .format import encode_records
from .merging import Copy, last_remark_number, merge
from .sharing import own_seat
from .stepping import steps, table_after
from .store.home import Home, HomeError
from .store.journal import signed_records
from .verifier import Verdict


@dataclass(frozen=True, slots=True)
class Acceptance:
    table: Table
    """The game as it now ends, with the acceptance in it."""
    person: int
    replay: Path


def find_end(home: Home, game: str, name: str | None) -> Path:
    """Find the file whose end the user means. Raises `HomeError` or `OSError`.

    `game` is a path or the start of a game's id. For an id, the seat's own finished replay comes
    first, and then an imported one.
    """
    found = home.find_replay(game)
    if found == Path(game):
        return found
    copies: dict[Path, Verdict] = {}
    for path in home.replays(found.stem[:12]):
        with suppress(HomeError):
            copies[path] = Copy.read(path).verdict
    ends = {path: verdict for path, verdict in copies.items() if verdict.finished}
    if not ends:
        return found
    if (own := own_seat(home, next(iter(ends.values())).game, name).replay) in ends:
        return own
    if len({verdict.head for verdict in ends.values()}) > 1:
        raise HomeError(
            f"The copies of that game end differently; give the one that you accept as a file: "
            f"{', '.join(map(str, ends))}."
        )
    return next(iter(ends))


def accept(home: Home, path: Path, name: str | None = None) -> Acceptance:
    """Sign a file's end, and make it the end of the seat's own replay, which is then finished.

    If that replay held other entries, it is kept as a branch. Nobody may accept an end that leaves
    out play which they signed. Raises `HomeError`, `PeerError` or `OSError`.
    """
    given = Copy.read(path)
    if (table := table_after(given.records)).result is None:
        raise HomeError(
            f"There is nothing to accept, since {path} has no result; "
            "'dragonraid replays import FILE' takes in another player's copy."
        )
    saved = own_seat(home, table.id, name)
    identity = home.identity_at(saved)
    person = table.keys.index(identity.key)
    with closing(home.open(table.id, identity.key)) as journal:
        whole = encode_records(journal.records() or given.records[:1], closed=False)
        own = Copy.parse(whole, saved.replay).records
        held = [*own, *signed_records(journal.notes())]
        if _heads_signed(table, person, held) - _side_heads(own) - _heads(given.records):
            raise HomeError(
                f"That end leaves out play that you signed in your own copy, {saved.replay}, so "
                "accepting it would show you as having signed both ways; give both files to "
                "'dragonraid verify' to see where they part."
            )
        ours = table_after(own)
        same_end = ours.ending and ours.head == table.head
        table = table_after(records := merge(own, given.records) if same_end else given.records)
        _check_needed(table, person)
        player = Player(table, identity, keyring_seed(saved.seat_secret.seed, identity.key))
        acceptance = player.remark(Accept(table.head), last_remark_number(person, held))
        table.accept(acceptance)
        journal.replace([*records, acceptance])
        journal.note(Logged(acceptance))
        journal.finish()
    return Acceptance(table, person, saved.replay)


def _check_needed(table: Table, person: int) -> None:
    assert table.grading is not None
    if person in table.remarks.accepted:
        raise HomeError("There is nothing to accept, since you have accepted that end already.")
    if person not in table.grading.missing:
        raise HomeError(
            f"There is nothing to accept: that result is {table.grading.grade}, and needs no "
            "further signature of yours."
        )


def _heads_signed(table: Table, person: int, records: Iterable[Record]) -> set[bytes]:
    """Find the heads on which a person or their bots signed. Timeout votes bind nobody."""
    players = range(len(table.charter.players))
    own = [[player] for player in players if table.person(player) == person]
    heads = set()
    for record in (each for each in records if each.signers in own):
        match ENTRIES.decode(record.body):
            case Link(head) | Leave(head) | Remark(_, Countersign(head) | Accept(head)):
                heads.add(head)
    return heads


def _heads(records: Sequence[Record]) -> set[bytes]:
    """Find the heads at which any chain rests between two records, which is where seats sign."""
    return {chain.head for _, table in steps(records) for chain in (table.main, *table.chains)}


def _side_heads(records: Sequence[Record]) -> set[bytes]:
    """Find the heads of the deals that are prepared beside the game, which contradict no end."""
    return {chain.head for _, table in steps(records) for chain in table.chains[1:]}
