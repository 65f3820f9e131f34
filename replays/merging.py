"""Reading a verified copy of a game, and merging two copies that have the same end."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Final, Self

from dragonraid.p2p import Record, Refused, Table
from dragonraid.p2p.protocol.entries import Accept, Countersign, Disclosure

from .format import MAX_FILE, REPLAY, Frames, NotAReplay
from .stepping import remarks_in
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
        """Read and verify a file. Raises `HomeError` if it is not a valid replay, or `OSError`."""
        with path.open("rb") as file:
            return cls.parse(file.read(MAX_FILE + 1), path)

    @classmethod
    def parse(cls, data: bytes, path: Path) -> Self:
        """Verify a file's bytes. `path` only names the file in the `HomeError` for bad ones."""
        try:
            verdict = verify(BytesIO(data))
        except NotAReplay as error:
            raise HomeError(f"{path} {error}.") from None
        if not (verdict.valid and verdict.charter):
            raise HomeError(f"{path} is not a valid replay; 'dragonraid verify' says why.")
        return cls(verdict, list(map(Record.decode, Frames(BytesIO(data), REPLAY))))

    def ends_as(self, other: Self) -> bool:
        """Whether both copies are finished and have the same last head."""
        ours, theirs = self.verdict, other.verdict
        return ours.finished and theirs.finished and ours.head == theirs.head


def last_remark_number(player: int, records: Iterable[Record]) -> int:
    """Return the number of a player's latest remark in the records, or 0 if there is none."""
    return max((it.number for _, signer, it in remarks_in(records) if signer == player), default=0)


def end_remarks(records: Iterable[Record]) -> set[tuple[int, object]]:
    """Collect the countersignatures, acceptances and disclosures, each with its signer."""
    said = ((signer, remark.content) for _, signer, remark in remarks_in(records))
    return {(signer, aside) for signer, aside in said if isinstance(aside, _ABOUT_THE_END)}


def merge(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record]:
    """Add their countersignatures, acceptances and disclosures to our log. Verify both first.

    A player's remarks count only in the order of their numbers, so each new one goes in before any
    of that player's later ones. A remark whose number is already taken has to be left out.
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
