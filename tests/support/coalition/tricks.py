"""The tricks make every entry, fair or foul, that the coalition can add to a branch."""

from dataclasses import replace

from dragonraid.engine.bots import make_bot
from dragonraid.engine.moves import least
from dragonraid.p2p import Record
from dragonraid.p2p.protocol.entries import (
    ENTRIES,
    Accept,
    Adjourn,
    Chat,
    Committed,
    Countersign,
    Foul,
    LastRound,
    LeaveFrom,
    Moved,
    Revealed,
    Shared,
    Shuffled,
    Timeout,
    unsigned,
)
from dragonraid.p2p.protocol.player import Player
from dragonraid.p2p.protocol.timeouts import may_sign_timeout
from support.coalition.plan import identity


def nonsense(player):
    """A signed record that is no entry, which is a foul at any head."""
    return player.cosign(Record(b"\x91\xa4junk"))


class Tricks:
    """Each trick returns records to try in order, or none if it is not possible here.

    The branch may refuse them. They are then still worth sending to the seat.
    """

    def __init__(self, branch, plan, overheard, random):
        self.branch, self._table = branch, branch.table
        self._plan, self._overheard, self._random = plan, overheard, random
        self._players = {
            member: Player(self._table, identity(member), plan.secret(member))
            for member in plan.members
        }
        level = random.choice([plan.level, "random"])
        self._bot = make_bot(level, self._table.game, random)

    def active(self):
        """The members who are still in the game."""
        return sorted(self._table.active() - {self._plan.index}) if self._table.chains else []

    def owed(self):
        """A fair link that some member owes, or None."""
        table = self._table
        due = [(c, p) for c in table.chains for p in table.owing(c) if p != self._plan.index]
        if not due:
            return None
        chain, member = self._random.choice(due)
        player = self._players[member]
        return player.act(chain) or player.move(self._bot.choose(player.view()))

    def endorsements(self):
        """Yield every signature with which the coalition can confirm an end or a member's exit."""
        table, remarks = self._table, self._table.remarks
        for member, player in self._players.items():
            if member in remarks.unsigned_exits:
                yield player.remark(Countersign(remarks.unsigned_exits[member]))
            if table.result and table.person(member) == member:
                if member not in remarks.countersigned:
                    yield player.remark(Countersign(table.head))
                if member not in remarks.accepted and member != table.witness:
                    yield player.remark(Accept(table.head))

    def leave(self):
        return [player.leave() for player in self._one_active()]

    def all_leave(self):
        return [self._players[member].leave() for member in self.active()]

    def leave_as_in_version_1(self):
        return [player.sign(LeaveFrom(0)) for player in self._one_active()]

    def resign(self):
        for player in self._players.values():
            if player.deciding:
                moves = map(least, player.view().choices)
                return [player.move(move) for move in moves if move.resigns]
        return []

    def act_out_of_turn(self):
        acts = [Committed(bytes(32)), Moved("resign", (0,), None)]
        act, chains = self._random.choice(acts), self._table.chains
        return [player.link(self._random.choice(chains), act) for player in self._one_active()]

    def sign_nonsense(self):
        return [nonsense(player) for player in self._one_active()]

    def sign_wrong_summary(self):
        return self._altered(lambda link: replace(link, summary=b"12345678"))

    def sign_false_proof(self):
        """It is wrapped as a foul, since a branch would take the proof on trust."""

        def falsify(link):
            match link.act:
                case Shared(proved):
                    proof = replace(proved.proof, challenge=1)
                    return replace(link, act=Shared(replace(proved, proof=proof)))
                case Shuffled((first, *rest)):
                    first = replace(first, cards=first.cards[:1] * len(first.cards))
                    return replace(link, act=Shuffled((first, *rest)))
                case Revealed(_, commitment):
                    return replace(link, act=Revealed(bytes(32), commitment))
            return None

        return [unsigned(Foul(self._table.head, (each,))) for each in self._altered(falsify)]

    def be_two_faced(self):
        return self.two_links_for_one_step()[1:]

    def two_links_for_one_step(self):
        """A member's link in the log, which may be long past, and another in its place."""
        members = ([member] for member in self.active())
        signers = self._random.choice([None, *members])
        links = [r for r in self.branch.records if r.signers == signers and r.opening[0] == "link"]
        if not links:
            return []
        first = self._random.choice(links[-3:])
        other = replace(ENTRIES.decode(first.body), act=Committed(bytes(32)))
        return [first, self._players[first.signers[0]].sign(other)]

    def frame_the_seat(self):
        """Call one or two of the seat's records a foul."""
        signed = list(self._overheard.records)[-4:]
        evidence = self._random.sample(signed, min(len(signed), self._random.randint(1, 2)))
        return [unsigned(Foul(self._table.head, tuple(evidence)))] if evidence else []

    def time_out_the_seat(self):
        return self._time_out([self._plan.index])

    def time_out_a_member(self):
        awaited = set(map(self._table.person, self._table.awaited)) - {self._plan.index}
        return self._time_out(self._random.sample(sorted(awaited), bool(awaited)))

    def call_last_round(self):
        """Without a witness, the call is a player's, and junk."""
        caller = self._players[self._plan.members[-1]]
        return [caller.sign(LastRound(self._table.head))]

    def chat(self):
        return [player.remark(Chat("Your move.")) for player in self._one_active()]

    def vote_to_adjourn(self):
        return [self._players[rival].remark(Adjourn(True)) for rival in self._plan.rivals]

    def _one_active(self):
        """One member who is still in the game, or none. A bot is the likeliest."""
        active = self.active()
        active += [member for member in active if self._table.person(member) != member] * 2
        return [self._players[member] for member in self._random.sample(active, bool(active))]

    def _altered(self, change):
        record = self.owed()
        link = record and change(ENTRIES.decode(record.body))
        return [self._players[record.signers[0]].sign(link)] if link else []

    def _time_out(self, absent):
        """It is signed by all who may, or by one; and by the seat, if that has ever voted so."""
        table = self._table
        signers = [m for m in self._plan.members if m not in absent and may_sign_timeout(table, m)]
        if not absent:
            return []
        if signers and self._random.random() < 0.3:
            signers = [self._random.choice(signers)]
        record = unsigned(Timeout(table.head, tuple(absent)))
        for signer in signers:
            record = self._players[signer].cosign(record)
        vote = self._overheard.votes.get(record.body)
        return [record.with_signature(vote) if vote else record]


DEPARTURES = (
    Tricks.leave,
    Tricks.resign,
    Tricks.act_out_of_turn,
    Tricks.sign_nonsense,
    Tricks.sign_wrong_summary,
    Tricks.sign_false_proof,
    Tricks.be_two_faced,
    Tricks.time_out_a_member,
)
"""The tricks that cost the coalition a seat."""

TRICKS = (
    *DEPARTURES,
    Tricks.leave,
    Tricks.leave_as_in_version_1,
    Tricks.frame_the_seat,
    Tricks.time_out_the_seat,
    Tricks.call_last_round,
    Tricks.chat,
    Tricks.vote_to_adjourn,
)
