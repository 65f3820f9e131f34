"""These checks run whenever the honest seat stores or sends anything."""

from contextlib import suppress

from dragonraid.p2p import Charter, Ending, Refused
from dragonraid.p2p.protocol.entries import ENTRIES, Foul, Link, Revealed, Timeout, unsigned
from support.coalition.branch import Branch
from support.coalition.cards import Codebreaker
from support.coalition.overheard import Overheard
from support.coalition.report import Harm
from support.coalition.results import check_result
from support.coalition.rolls import Rolls


class Watch:
    def __init__(self, plan, report):
        self._plan, self._report = plan, report
        self.overheard = Overheard(plan.index)
        self.own = None
        """The log that the seat plays, once it has one."""
        self.offered = set()
        """Every record that the coalition has sent."""
        self.claimed = False
        """Whether the person has ever chosen to claim."""
        self._states = {}
        self._rolls = Rolls(report)
        self._codebreaker = None

    def sit(self, seat_secret):
        self._codebreaker = Codebreaker(self._plan, self.overheard, seat_secret, self._report)

    def seat_stored(self, records):
        """The seat's replay now holds these records."""
        if not records or self._report.harm:
            return
        if self.own is None or self.own.records != records[: len(self.own.records)]:
            if self.own is not None:
                self._report.count("the seat's log was cut or replaced")
            self.own = Branch(records)
            self._codebreaker.check(self.own)
        for record in records[len(self.own.records) :]:
            if record.signers == [self._plan.index]:
                self._try_to_convict(record)
            if isinstance(entry := ENTRIES.decode(record.body), Timeout):
                self._check_timeout(record, entry)
            if self._report.harm:
                return
            assert self.own.add(record), "the seat stored a record that does not fit its log"
            self._codebreaker.check(self.own)

    def seat_sent(self, record):
        if self._report.harm or record.opening[0] == Charter.tag:
            return
        if (entry := self.overheard.add(record)) is None:
            return
        if isinstance(entry, Link):
            signed = map(self.overheard.records.get, self.overheard.on(entry.parent))
            if sum(isinstance(each, Link) for each in signed) > 1:
                self._report.find(Harm.FOUL, f"it signed a second {entry.act.tag} on one head")
            if isinstance(entry.act, Revealed):
                self._rolls.check(self.own, entry.parent, entry.act.value)
        self._try_to_convict(record)
        self._codebreaker.check(self.own)

    def judge(self, branch):
        """Check a log that the coalition has made, or the seat's own."""
        index = self._plan.index
        for incident in branch.table.incidents:
            if incident.player == index and incident.kind in (Ending.FOUL, Ending.DESYNC):
                self._report.find(Harm.FOUL, f"it {incident.reason}")
        state = branch.table.summary, branch.table.result
        if self._states.setdefault(branch.table.head, state) != state:
            self._report.find(Harm.TWO_STATES, f"after {len(branch.records)} records")
        if branch.table.ending and self.own is not None:
            check_result(branch, self.own, index, self._report)

    def _try_to_convict(self, record):
        """A foul's evidence is checked in full, even by a table that trusts all else."""
        table = self.own.table
        with suppress(Refused):
            table.accept(unsigned(Foul(table.head, (record,))))
            self._report.find(Harm.FOUL, f"it {table.incidents[-1].reason}")

    def _check_timeout(self, record, timeout):
        voters, signers = self.own.table.voters(), set(record.signers)
        if len(self._plan.players) in signers or 2 * len(signers & voters) > len(voters):
            return
        if self._plan.index in timeout.absent:
            self._report.find(Harm.TIMEOUT, "it is a timeout of the seat itself")
        elif record not in self.offered and not self.claimed:
            self._report.find(Harm.TIMEOUT, f"it timed out {timeout.absent} by itself")
