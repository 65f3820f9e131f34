"""Reading a log into a `Table` quickly, when its signatures and proofs have been checked before."""

from collections.abc import Iterable, Iterator

from dragonraid.p2p import Record, Table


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
