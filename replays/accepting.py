"""A person's own choice to accept an end that does not count as proved without them."""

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
    """The game as it now ends, with the acceptance."""
    person: int
    replay: Path


def find_end(home: Home, game: str, name: str | None) -> Path:
    """The file whose end is meant: the one named, or else the seat's own, or else an imported one.

    Raises `HomeError` or `OSError`.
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

    Whatever else that replay held is kept beside it. Raises `HomeError`, `PeerError` or `OSError`.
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
    """The heads on which a person or their bots have signed. A vote for a timeout binds nobody."""
    players = range(len(table.charter.players))
    own = [[player] for player in players if table.person(player) == person]
    heads = set()
    for record in (each for each in records if each.signers in own):
        match ENTRIES.decode(record.body):
            case Link(head) | Leave(head) | Remark(_, Countersign(head) | Accept(head)):
                heads.add(head)
    return heads


def _heads(records: Sequence[Record]) -> set[bytes]:
    """All that the log passes through, on the main chain or a deal's side chain."""
    return {chain.head for _, table in steps(records) for chain in (table.main, *table.chains)}


def _side_heads(records: Sequence[Record]) -> set[bytes]:
    """The next deal is prepared beside the game, so a link there contradicts no end."""
    return {chain.head for _, table in steps(records) for chain in table.chains[1:]}
