"""Verified copies of a game's log, and joining two that have the same end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Final, Self

from dragonraid.p2p import Record, Refused, Table
from dragonraid.p2p.protocol.entries import ENTRIES, Accept, Countersign, Disclosure, Remark

from .format import MAX_FILE, REPLAY, Frames, NotAReplay
from .store.home import HomeError
from .verifier import Verdict, verify

_ABOUT_THE_END: Final = (Countersign, Accept, Disclosure)


@dataclass(frozen=True, slots=True)
class Copy:
    """A valid replay. Its records are the very bytes that were verified."""

    verdict: Verdict
    records: list[Record]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `HomeError` or `OSError`."""
        with path.open("rb") as file:
            return cls.parse(file.read(MAX_FILE + 1), path)

    @classmethod
    def parse(cls, data: bytes, path: Path) -> Self:
        """`path` is only for the message. Raises `HomeError`."""
        try:
            verdict = verify(BytesIO(data))
        except NotAReplay as error:
            raise HomeError(f"{path} {error}.") from None
        if not (verdict.valid and verdict.charter):
            raise HomeError(f"{path} is not a valid replay; 'dragonraid verify' says why.")
        return cls(verdict, list(map(Record.decode, Frames(BytesIO(data), REPLAY))))

    def ends_as(self, other: Self) -> bool:
        """Whether both are finished, with one head."""
        ours, theirs = self.verdict, other.verdict
        return ours.finished and theirs.finished and ours.head == theirs.head


def remarks_in(records: Iterable[Record]) -> Iterator[tuple[Record, int, Remark]]:
    """Each with its record and its signer."""
    for record in records:
        if record.opening[0] == Remark.tag:
            remark = ENTRIES.decode(record.body)
            assert isinstance(remark, Remark)
            yield record, record.signers[0], remark


def last_remark_number(player: int, records: Iterable[Record]) -> int:
    """That of a player's latest remark among these records, or 0."""
    return max((it.number for _, signer, it in remarks_in(records) if signer == player), default=0)


def end_remarks(records: Iterable[Record]) -> set[tuple[int, object]]:
    """Who has countersigned, accepted or disclosed what."""
    said = ((signer, remark.content) for _, signer, remark in remarks_in(records))
    return {(signer, aside) for signer, aside in said if isinstance(aside, _ABOUT_THE_END)}


def merge(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record]:
    """Our log with their countersignatures, acceptances and disclosures. Both must be verified.

    A player's remarks count only in the order of their numbers, so each new one goes in before
    any of that player's later ones. One whose number is taken already has to be left out.
    """
    wanted = end_remarks(theirs) - end_remarks(ours)
    taken = {(signer, remark.number) for _, signer, remark in remarks_in(ours)}
    waiting = [
        (record, signer, remark.number)
        for record, signer, remark in remarks_in(theirs)
        if (signer, remark.content) in wanted and (signer, remark.number) not in taken
    ]
    table, merged = Table(ours[0], trusting=True), [ours[0]]

    def insert(record: Record) -> None:
        with suppress(Refused):  # Its signer numbered it as if the game had ended before it did.
            table.accept(record)
            merged.append(record)

    for record in ours[1:]:
        for _, signer, remark in remarks_in([record]):
            for earlier in [it for it in waiting if it[1] == signer and it[2] < remark.number]:
                waiting.remove(earlier)
                insert(earlier[0])
        table.accept(record)
        merged.append(record)
    for record, _, _ in waiting:
        insert(record)
    return merged
