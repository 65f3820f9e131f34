"""A process is one run of the honest seat's real `Peer`, with its network and its disk."""

import math

import trio

from dragonraid.p2p.net.local_players import keyring_seed
from dragonraid.p2p.net.messages import Endpoint, Logged, Proposal
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.storage import SeatSecret
from dragonraid.p2p.net.transport.channel import Channel
from support.coalition.plan import identity
from support.coalition.wire import Wire


class Process:
    """Once it has crashed, nothing that it does reaches the disk or the network."""

    def __init__(self, machine, watch, show, pick_up):
        """`pick_up(pin)` gives the number of the member who answers a call, or raises."""
        self._machine, self._watch, self._pick_up = machine, watch, pick_up
        self.peer = Peer(machine.identity, machine.name, self, self, show)
        self.endpoints = [Endpoint(machine.name, 1)]
        self.calls = []
        """The wires that it has dialled, until the coalition takes them."""
        self.alive = True
        self.fuse = math.inf
        """It crashes after this many more writes and messages."""
        self._wires = []
        self._nursery = None

    async def run(self, job):
        """Returns the job's outcome, or None after a crash."""
        outcome = failure = None
        async with trio.open_nursery() as self._nursery:
            try:
                outcome = await job(self.peer)
            except Exception as error:
                failure = error
            if not self.alive:
                return None
            self.crash()
        if failure:
            raise failure
        return outcome

    def crash(self):
        self.alive = False
        self._nursery.cancel_scope.cancel()
        for wire in self._wires:
            wire.hang_up()

    def survives(self):
        """Count one write or message, and say whether the process lives to make it."""
        self.fuse -= 1
        if self.fuse < 0 and self.alive:
            self.crash()
        return self.alive

    def ring(self, member):
        """Return a wire on which this member has dialled the seat."""

        async def answer():
            async with wire:
                await self.peer.answer(Channel(wire, identity(member).key))

        wire = self._new_wire(member)
        self._nursery.start_soon(answer)
        return wire

    def _new_wire(self, member):
        self._wires.append(Wire(member, self._carries))
        return self._wires[-1]

    def _carries(self, message):
        if self.survives() and isinstance(message, Logged | Proposal):
            self._watch.seat_sent(message.record)
        return self.alive

    # These make it the peer's `Network` and `JournalStore`.

    async def dial(self, endpoints, pin):
        await trio.lowlevel.checkpoint()
        wire = self._new_wire(self._pick_up(pin))
        self.calls.append(wire)
        return Channel(wire, identity(wire.member).key)

    async def advertise(self, table):
        """Nobody browses here."""

    def expect(self, keys):
        """There is no limit on connections here."""

    def open(self, game, key):
        return _WatchedJournal(self, self._machine.home.open(game, key), self._watch, key)


class _WatchedJournal:
    def __init__(self, process, journal, watch, key):
        self._process, self._journal, self._watch, self._key = process, journal, watch, key
        self._seated = False
        self._report()

    def __getattr__(self, name):
        attribute = getattr(self._journal, name)
        if name in ("records", "notes", "close") or not callable(attribute):
            return attribute

        def write(*arguments, **options):
            if self._process.survives():
                answer = attribute(*arguments, **options)
                self._report()
                return answer

        return write

    def _report(self):
        if not self._seated and self._journal.records():
            seat_secret = next(
                note for note in self._journal.notes() if isinstance(note, SeatSecret)
            )
            self._watch.sit(keyring_seed(seat_secret.seed, self._key))
            self._seated = True
        self._watch.seat_stored(self._journal.records())
