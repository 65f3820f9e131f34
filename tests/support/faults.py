"""Whole games under named faults, and what must hold after any of them.

cd tests && uv run python -m support.faults FIRST_SEED COUNT
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import trio

from dragonraid.p2p import Ending, Grade
from dragonraid.p2p.net.errors import PeerError
from dragonraid.p2p.net.messages import Logged
from dragonraid.p2p.protocol.entries import ENTRIES, Link
from dragonraid.replays import verify
from support.world import simulate


class Kind(StrEnum):
    DELAY = auto()
    CUT = auto()
    DUPLICATE = auto()
    PARTITION = auto()
    CRASH = auto()
    TORN_WRITE = auto()
    FULL_DISK = auto()
    HOST_LOSS = auto()


@dataclass(frozen=True)
class Fault:
    kind: Kind
    machine: int
    boundary: int
    """It strikes at this one of the machine's messages and writes."""
    seconds: float = 5


@dataclass(frozen=True)
class Plan:
    players: int
    faults: tuple[Fault, ...]
    game: str = "toy"
    rounds: int = 2
    claims: bool = False
    """The players claim a game that has adjourned, rather than only resuming it."""

    @classmethod
    def draw(cls, seed):
        random = Random(f"{seed}/plan")
        players, real = random.choice([2, 3, 3, 4]), random.random() < 0.04
        faults = []
        for kind in random.choices(list(Kind), k=random.randint(1, 4)):
            machine = 0 if kind is Kind.HOST_LOSS else random.randrange(players)
            span = 50 * players * (players if machine == 0 else 1) * (2 if real else 1)
            seconds = random.choice([1, 10, random.uniform(60, 130), random.uniform(130, 400)])
            faults.append(Fault(kind, machine, random.randrange(30, span), seconds))
        game, rounds = ("dragon-raid", 1) if real else ("toy", 2)
        return cls(players, tuple(faults), game, rounds, claims=random.random() < 0.5)

    @property
    def mild(self):
        """Whether all of it together fits well inside the grace period."""
        lasting = any(fault.kind is Kind.HOST_LOSS for fault in self.faults)
        return not lasting and sum(fault.seconds for fault in self.faults) <= 30


class _Player:
    """A person at a machine, who starts the program again whenever it stops without a result."""

    def __init__(self, world, plan, number):
        self.world, self.plan, self.machine = world, plan, world.add()
        self.faults = [fault for fault in plan.faults if fault.machine == number]
        self.boundaries, self.struck = 0, []
        self.downtime, self.torn, self.lost = 5, False, False
        self.machine.at_boundary = self._count

    async def play(self):
        world, machine, plan = self.world, self.machine, self.plan
        host = machine is world.machines[0]
        begin = world.hosting(plan.players, plan.game, {"rounds": str(plan.rounds)})
        begin = job = begin if host else world.joining
        for _ in range(len(plan.faults) + 3):
            try:
                outcome = await self._run(job)
                assert outcome is None or outcome.result or outcome.why_unfinished
                if self.lost or (outcome and outcome.result):
                    return
                job = machine.resuming if machine.home.seats() else begin
                if plan.claims and outcome and outcome.claimable:
                    job = partial(machine.resuming, claim=True)
            except (PeerError, OSError):
                job = begin if job is not begin or not machine.home.seats() else machine.resuming
            await trio.sleep(self.downtime)
            self._reboot()

    async def _run(self, job):
        async def give_up_on_an_empty_lobby():
            await trio.sleep(1200)
            if machine.starts == start and machine.process and not machine.table:
                self.lost = True
                machine.kill()

        machine = self.machine
        machine.table, start = None, machine.starts + 1
        self.world.nursery.start_soon(give_up_on_an_empty_lobby)
        return await machine.run(job)

    def _reboot(self):
        if self.torn:
            self.machine.lose_unsynced_writes()
        self.torn = self.machine.disk_full = False

    def _count(self):
        if self.machine.process.alive:
            self.boundaries += 1
            for fault in self.faults:
                if fault.boundary == self.boundaries:
                    self.struck.append(fault.kind)
                    self._strike(fault)

    def _strike(self, fault):
        world, machine, random = self.world, self.machine, self.world.random
        match fault.kind:
            case Kind.DELAY:
                world.latency = min(fault.seconds, 20) / 10
            case Kind.CUT:
                for end in random.sample(machine.process.ends, bool(machine.process.ends)):
                    end.cut()
            case Kind.DUPLICATE:
                machine.tamper = lambda sent, _: [sent] * (1 + isinstance(sent, Logged))
            case Kind.PARTITION:
                company = random.sample(world.machines, random.randrange(2))
                world.partition([machine, *company], fault.seconds)
            case Kind.FULL_DISK:
                machine.disk_full, self.downtime = True, fault.seconds
            case Kind.CRASH | Kind.TORN_WRITE | Kind.HOST_LOSS:
                self.downtime = fault.seconds
                self.torn |= fault.kind is Kind.TORN_WRITE
                self.lost |= fault.kind is Kind.HOST_LOSS
                machine.kill(silently=fault.kind is not Kind.CRASH)


def run(seed, plan=None):
    """Play a seed's game, check it, and return its players."""
    plan = plan or Plan.draw(seed)

    async def story(world):
        players = [_Player(world, plan, number) for number in range(plan.players)]
        async with trio.open_nursery() as nursery:
            for player in players:
                nursery.start_soon(player.play)
        _check_nobody_signed_twice(world)
        _check_results(world, plan)
        return players

    with TemporaryDirectory() as folder:
        return simulate(seed, Path(folder), story)


def _check_nobody_signed_twice(world):
    signed = defaultdict(set)
    for record in {message.record for *_, message in world.sent if isinstance(message, Logged)}:
        if isinstance(entry := ENTRIES.decode(record.body), Link):
            signed[record.signers[0], entry.parent].add(record.body)
    assert all(len(bodies) == 1 for bodies in signed.values()), "somebody signed twice"


def _check_results(world, plan):
    files = {path.read_bytes() for each in world.machines for path in each.home.replays()}
    verdicts = [verify(BytesIO(data)) for data in files if data]
    assert all(verdict.valid for verdict in verdicts), "a replay is not valid"
    kinds = [{each.kind for each in verdict.incidents} for verdict in verdicts]
    assert not set().union(*kinds) & {Ending.FOUL, Ending.DESYNC}, "an honest seat was blamed"
    witnessed = {
        (verdict.charter, verdict.head)
        for verdict in verdicts
        if verdict.finished and not verdict.unconfirmed
    }
    assert len(witnessed) == len(dict(witnessed)), "witnessed results conflict"
    claimed = any(verdict.unconfirmed for verdict in verdicts)
    assert plan.claims or not claimed, "a game was claimed, and nobody chose to"
    accused = (notice for each in world.machines for notice in each.notices if "trusted" in notice)
    assert not any(accused), "an honest forwarder was accused"
    if plan.mild:
        outcomes = [machine.outcome for machine in world.machines]
        assert all(o and o.result and not o.incidents for o in outcomes), "mild faults did harm"
        assert len({outcome.head for outcome in outcomes}) == 1
        assert any(outcome.grade is Grade.PROVED for outcome in outcomes)


def main(first, count):
    tally = Counter()
    for seed in range(first, first + count):
        try:
            players = run(seed)
        except Exception as error:
            print(f"seed {seed} FAILED: {error!r}", flush=True)
            tally["failed"] += 1
            continue
        outcomes = [player.machine.outcome for player in players if not player.lost]
        results = [outcome for outcome in outcomes if outcome and outcome.result]
        incidents = {each.kind.value for outcome in results for each in outcome.incidents}
        tally[f"ended: {min(incidents, default='played')}" if results else "adjourned"] += 1
        tally.update(f"struck: {kind}" for player in players for kind in player.struck)
    print(*(f"{number:>7} {what}" for what, number in sorted(tally.items())), sep="\n")
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
