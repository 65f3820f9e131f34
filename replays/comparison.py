"""Comparing copies of one game, to find whether they agree, where they part and who is to blame.

An honest seat signs along one line of the log, so signatures on two lines are proof of cheating.
Only what binds its signer counts here. A vote for a timeout does not, and neither does a leave
beside a link on the same head, since either may honestly be overtaken by the other entry.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations, islice
from pathlib import Path

from dragonraid.p2p import Charter, Malformed, Record, Table
from dragonraid.p2p.protocol.entries import (
    ENTRIES,
    Accept,
    Countersign,
    Leave,
    LeaveFrom,
    Link,
    Remark,
)

from .format import read_records
from .stepping import steps
from .verifier import Verdict

Copies = Mapping[Path, Verdict]
"""Files of one game, each with what the verifier found in it."""


@dataclass(frozen=True, slots=True)
class Parting:
    """Two copies that contradict each other."""

    files: tuple[Path, Path]
    entries: tuple[int, int]
    """In each file, the entry that led to the last head which both have."""
    round: int
    """The round at that head, or 0 before the first."""


@dataclass(frozen=True, slots=True)
class Comparison:
    game: bytes
    charter: Charter
    files: tuple[Path, ...]
    earlier: tuple[Path, ...] = ()
    """The copies that only stop before another one does."""
    partings: tuple[Parting, ...] = ()
    """There is one parting for each pair of ends that contradict each other."""
    signed_both_ways: tuple[int, ...] = ()
    """These signers signed both sides of a parting. A bot's signature counts as its runner's."""

    @property
    def agree(self) -> bool:
        return not self.partings


def group_copies(verdicts: Mapping[Path, Verdict]) -> list[Copies]:
    """Group files by game, and leave out any game that has only one."""
    games = defaultdict[bytes, dict[Path, Verdict]](dict)
    for path, verdict in verdicts.items():
        if verdict.charter:
            games[verdict.game][path] = verdict
    return [copies for copies in games.values() if len(copies) > 1]


def compare(copies: Copies) -> Comparison:
    """Compare as much of each copy as the verifier found valid. Raises `OSError`."""
    first, *others = copies.values()
    assert first.charter is not None
    if all(_same_end(first, other) for other in others):
        return Comparison(first.game, first.charter, tuple(copies))
    earlier, cheats = set[Path](), set[int]()
    partings: dict[frozenset[bytes], Parting] = {}
    for one, other in combinations([_History(*each) for each in copies.items()], 2):
        if _same_end(one.verdict, other.verdict):
            continue
        shorter, longer = sorted((one, other), key=lambda copy: copy.extent)
        if not (shorter.leads_to(longer) or longer.leads_to(shorter)):
            ends = frozenset((one.verdict.head, other.verdict.head))
            partings.setdefault(ends, _parting(one, other))
            cheats.update(map(first.charter.person, _signed_both_ways(one, other)))
        elif shorter.extent < longer.extent:
            earlier.add(shorter.path)
    return Comparison(
        first.game,
        first.charter,
        tuple(copies),
        tuple(path for path in copies if path in earlier),
        tuple(partings.values()),
        tuple(sorted(cheats)),
    )


@dataclass(frozen=True, slots=True)
class _Position:
    """Where a head lies in one copy."""

    height: int
    entry: int
    round: int


class _History:
    """The heads through which one file passes, and who has signed what on them."""

    def __init__(self, path: Path, verdict: Verdict) -> None:
        assert verdict.charter is not None
        self.path, self.verdict, self.charter = path, verdict, verdict.charter
        self.heads: dict[bytes, _Position] = {}
        self.links = defaultdict[tuple[int, bytes], set[bytes]](set)
        """The digests of the links that each player has signed for each parent."""
        self.endorsed: set[tuple[int, bytes]] = set()
        """Each pair is a signer and a head that they countersigned or accepted."""
        self.leaves: dict[int, int] = {}
        """The height at which each player signed their leave."""
        for record, table in steps(islice(read_records(path), verdict.entries)):
            self._note_heads(table)
            self._note_signature(record)
        self.single_line = table.version.seats_note_everything
        """Whether an honest seat keeps to one line. In version 1 it could follow another copy."""
        for incident in verdict.incidents:
            for record in incident.evidence:
                self._note_evidence(record)

    @property
    def extent(self) -> tuple[int, bool, int]:
        """A sort key that is greater for a copy that goes further."""
        return len(self.heads), self.verdict.ending is not None, self.verdict.entries

    def leads_to(self, other: "_History") -> bool:
        """Whether `other` is this same game, perhaps taken further."""
        return (
            self.verdict.head in other.heads
            and self.verdict.ending is None
            and _departures(self.verdict) <= _departures(other.verdict)
            and all(links <= other.links.get(key, links) for key, links in self.links.items())
        )

    def signers_apart_from(self, other: "_History") -> set[int]:
        """The persons who have signed on a head that only this copy has."""
        return {
            self.charter.person(signer)
            for signer, head in (*self.links, *self.endorsed)
            if head in self.heads and head not in other.heads
        }

    def plays_on(self, player: int, height: int) -> bool:
        """Whether a player signs a link on a head above this height, and never leaves."""
        return player not in self.leaves and any(
            signer == player and parent in self.heads and self.heads[parent].height > height
            for signer, parent in self.links
        )

    def _note_heads(self, table: Table) -> None:
        """One record can move the head several times, and another copy may stop at any of them."""
        round = table.state.round if table.state else 0
        for head in table.main.heads[len(self.heads) :]:
            self.heads[head] = _Position(len(self.heads), table.length - 1, round)

    def _note_signature(self, record: Record) -> None:
        match ENTRIES.decode(record.body):
            case Link(parent):
                self._note_link(record, parent)
            case Remark(_, Countersign(head) | Accept(head)):
                self.endorsed.add((record.signers[0], head))
            case Leave(parent):
                self.leaves[record.signers[0]] = self.heads[parent].height
            case LeaveFrom(height):
                self.leaves[record.signers[0]] = height

    def _note_evidence(self, record: Record) -> None:
        """Count a link that is the evidence of a foul. Other evidence may be no entry at all."""
        with suppress(Malformed):
            if isinstance(entry := ENTRIES.decode(record.body), Link):
                self._note_link(record, entry.parent)

    def _note_link(self, record: Record, parent: bytes) -> None:
        self.links[record.signers[0], parent].add(sha256(record.body).digest())


def _same_end(one: Verdict, other: Verdict) -> bool:
    ended = one.ending is not None and other.ending is not None
    return ended and (one.head, one.result) == (other.head, other.result)


def _departures(verdict: Verdict) -> set[tuple[int, str]]:
    return {(incident.player, incident.kind) for incident in verdict.incidents}


def _parting(one: _History, other: _History) -> Parting:
    fork = next(head for head in reversed(one.heads) if head in other.heads)
    here, there = one.heads[fork], other.heads[fork]
    return Parting((one.path, other.path), (here.entry, there.entry), min(here.round, there.round))


def _signed_both_ways(one: _History, other: _History) -> Iterator[int]:
    for key, links in one.links.items():
        if other.links.get(key, links) != links:
            yield key[0]
    if one.single_line:
        yield from one.signers_apart_from(other) & other.signers_apart_from(one)
    for left, stayed in ((one, other), (other, one)):
        for player, height in left.leaves.items():
            # In version 1 a person played on if their leave was held back. No honest bot leaves.
            binds = left.single_line or left.charter.players[player].runner is not None
            if binds and stayed.plays_on(player, height):
                yield player
