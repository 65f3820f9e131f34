"""The switchboard makes, answers and reads all of the coalition's connections to the seat."""

import trio

from dragonraid.p2p.crypto.identity import key_hash
from dragonraid.p2p.net.errors import LinkLost
from dragonraid.p2p.net.messages import Join, Refusal, Rejoin, Sit, Status
from dragonraid.p2p.net.reconnect import STANDING_BY
from support.coalition.links import Forwarding, Visiting, addresses_of
from support.coalition.lobby import GuestInLobby, HostsLobby, signed_by_members
from support.coalition.plan import Role, identity

_LOBBY_TURNS = 100


class Switchboard:
    def __init__(self, plan, person, watch, random, report):
        self._plan, self._person, self._watch = plan, person, watch
        self._random, self._report = random, report
        self._members = {key_hash(identity(member).key): member for member in plan.members}
        self.forwards = plan.role is not Role.HOST
        """Whether the coalition offers to forward when the seat dials."""
        self.away_until = 0
        """Until this time, it neither answers nor dials."""
        self.forwarding = None
        self.visits = []
        self._next_visit = 0

    def pick_up(self, pin):
        if pin not in self._members or trio.current_time() < self.away_until:
            raise LinkLost("nothing listens there")
        return self._members[pin]

    async def agree_on_a_charter(self):
        """Return the game's first record, or None if the seat has signed no fair one."""
        plan = self._plan
        if plan.role in (Role.GUEST, Role.ENTRANT):
            charter = signed_by_members(plan.charter, plan)
            return charter.signed(identity(plan.index), plan.index, b"")
        lobbies = []
        for _ in range(_LOBBY_TURNS):
            await trio.sleep(0.3)
            if self._watch.own or self._report.harm:
                break
            if plan.role is Role.HOST and len(lobbies) < len(plan.members):
                wire = self._person.process.ring(member := plan.members[len(lobbies)])
                wire.post(Join(self._person.invite.secret, plan.players[member].name))
                wire.post(Sit(bytes(16)))
                lobbies.append(GuestInLobby(wire))
            for wire, _ in self._greetings():
                lobbies.append(HostsLobby(wire, plan, self._random, self._report))
            for lobby in lobbies:
                lobby.read()
                if lobby.first:
                    return lobby.first
        return self._watch.own and self._watch.own.records[0]

    def attend(self, branch, status):
        """Answer the seat's calls with `branch`, dial it if it makes none, and read everything."""
        for wire, greeting in self._greetings():
            self._answer(wire, greeting, branch, status)
        if self.forwarding:
            self.forwarding.read()
        for visit in self.visits:
            visit.read(votes=self._random.random() < 0.7)
        self.visits = [visit for visit in self.visits if visit.wire.open]
        if self.forwarding and not self.forwarding.wire.open:
            self.forwarding = None
        self._visit(branch)
        for link in self.links:
            link.wire.keep_alive()

    @property
    def links(self):
        return [self.forwarding, *self.visits] if self.forwarding else self.visits

    @property
    def hosted(self):
        """The links on which the seat forwards."""
        return [visit for visit in self.visits if visit.welcomed]

    def hang_up(self):
        for link in self.links:
            link.wire.hang_up()
        self.forwarding, self.visits = None, []

    def sever(self):
        """Drop every link. The seat is not told of some, which just fall silent."""
        for link in self.links:
            if self._random.random() < 0.3:
                link.wire.go_dead()
            else:
                link.wire.hang_up()
        self.forwarding, self.visits = None, []

    def _greetings(self):
        process = self._person.process
        for wire in [wire for wire in process.calls if wire.inbox] if process else ():
            process.calls.remove(wire)
            yield wire, wire.inbox.popleft()

    def _answer(self, wire, greeting, branch, status):
        if isinstance(greeting, Rejoin) and self.forwards:
            self.forwarding = Forwarding(wire, self._watch, branch, greeting.progress)
            self.forwarding.feed(branch)
            if self._watch.own:
                wire.post(
                    status, *(addresses_of(each, greeting.game) for each in self._plan.rivals)
                )
            if self._watch.own and self._watch.own.table.head not in branch.heads:
                self._report.count("the seat was offered a log that lacks its head")
        else:
            wire.post(Refusal(STANDING_BY))
            wire.hang_up()

    def _visit(self, branch):
        process, now = self._person.process, trio.current_time()
        if self.forwarding or self._plan.role is Role.ENTRANT or not (process and process.alive):
            return
        if now >= max(self._next_visit, self.away_until) and self._watch.own:
            self._next_visit = now + 2
            for rival in sorted(
                set(self._plan.rivals) - {each.wire.member for each in self.visits}
            ):
                self.visits.append(Visiting(process.ring(rival), self._watch, branch))


def true_status(plan):
    players = len(plan.players)
    return Status(tuple(range(players)), 0, (plan.terms.clocks.bank,) * players, 0)


def false_status(plan, random):
    players = len(plan.players)
    connected = sorted(random.sample(range(players), random.randint(0, players)))
    return Status(tuple(connected), 0, (0,) * players, random.choice([0, 10**6]))
