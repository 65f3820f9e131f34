"""Reading a log quickly, without checking its signatures and proofs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from dragonraid.p2p import Malformed, Record, Table
from dragonraid.p2p.protocol.entries import ENTRIES, Remark


def steps(records: Iterable[Record]) -> Iterator[tuple[Record, Table]]:
    """Yield each record with the table that has just taken it. The same table comes each time."""
    table = None
    for record in records:
        if table is None:
            table = Table(record, trusting=True)
        else:
            table.accept(record)
        yield record, table


def table_after(records: Iterable[Record]) -> Table:
    """Return the table as it stands after the last record. Raises `ValueError` if there is none."""
    *_, (_, table) = steps(records)
    return table


def remarks_in(records: Iterable[Record]) -> Iterator[tuple[Record, int, Remark]]:
    """Yield the record, the signer and the remark of each remark that can be read."""
    for record in records:
        if record.opening[0] == Remark.tag and record.signatures:
            with suppress(Malformed):
                if isinstance(entry := ENTRIES.decode(record.body), Remark):
                    yield record, record.signers[0], entry
