"""The coalition remembers all that the honest seat has ever signed and sent, on any branch."""

from collections import defaultdict

from dragonraid.p2p.protocol.entries import (
    ENTRIES,
    Disclosure,
    Link,
    Moved,
    Remark,
    Revealed,
    Shared,
    Timeout,
)


class Overheard:
    def __init__(self, index):
        self._index = index
        self.records = {}
        """Each record, with its entry."""
        self.shares = set()
        self.keys = set()
        """The secret card keys that it has disclosed."""
        self.votes = {}
        """Its signature on each timeout, by the timeout's body."""
        self._by_parent = defaultdict(list)
        """The records that name no head are kept under None."""

    def add(self, record):
        """Returns the entry, if the record is new and the seat has signed it."""
        if self._index not in record.signers or record in self.records:
            return None
        self.records[record] = entry = ENTRIES.decode(record.body)
        match entry:
            case Timeout():
                self.votes[record.body] = record.signatures[record.signers.index(self._index)]
                return entry
            case Link(act=Shared(proved) | Moved(shares=proved)) if proved:
                self.shares.update(proved.shares)
            case Remark(content=Disclosure(secret=secret)):
                self.keys.add(secret)
        self._by_parent[getattr(entry, "parent", None)].append(record)
        return entry

    def on(self, head):
        """Its records that name this head as their parent."""
        return self._by_parent.get(head, [])

    def shows_something(self, record):
        """Whether one of its records is a move, a share or its part of a roll."""
        entry = self.records[record]
        return isinstance(entry, Link) and isinstance(entry.act, Moved | Shared | Revealed)

    def fitting(self, branch):
        """Its records that a branch lacks, and may take now."""
        heads = [*(chain.head for chain in branch.table.chains), None]
        return [record for head in heads for record in self.on(head) if record not in branch]
