"""A branch is one line of a game's log."""

from hashlib import sha256

from dragonraid.p2p import Refused, Table
from dragonraid.p2p.net.messages import Progress
from dragonraid.p2p.protocol.entries import ENTRIES, Link, Moved


class Branch:
    """Its table takes signatures and proofs on trust, so it is given only sound ones."""

    def __init__(self, records):
        self.table = Table(records[0], trusting=True)
        self.records = [records[0]]
        self._known = {records[0]}
        self._digests = [b""]
        self.heads = {self.table.head: self.table.playing()}
        """Every head that the main chain has had, with those who were playing there."""
        self.rolled = set()
        """The heads at which a roll was served."""
        self.incidents_before_last_move = 0
        for record in records[1:]:
            self.add(record)

    def __contains__(self, record):
        return record in self._known

    def add(self, record):
        """Log a record, or the foul that it proves. Returns False if it does not fit."""
        if record in self._known:
            return False
        table = self.table
        head, rolls, incidents = table.head, table.served["rolls"], len(table.incidents)
        try:
            logged, _ = table.admit(record)
        except Refused:
            return False
        self.records.append(logged)
        self._known |= {record, logged}
        if table.head != head:
            self.heads[table.head] = table.playing()
        if table.served["rolls"] > rolls:
            self.rolled.add(head)
        if isinstance(entry := ENTRIES.decode(logged.body), Link) and isinstance(entry.act, Moved):
            self.incidents_before_last_move = incidents
        return True

    def progress(self, count=None):
        """What a peer says of itself when it has the first `count` of these records, or all."""
        for record in self.records[len(self._digests) - 1 :]:
            self._digests.append(sha256(self._digests[-1] + record.encode()).digest())
        count = len(self.records) if count is None else min(count, len(self.records))
        return Progress(count, self._digests[count])

    def place_of(self, player):
        """Return a player's place in the result. The game must have one."""
        return self.table.result.places[self.table.seating.index(player)]
