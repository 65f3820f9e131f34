"""A duel of `basic` bots between two real processes, and the checking of its replay."""

import json
import os
import sys
import tracemalloc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from dragonraid.replays import Verdict

from ..output import Failure
from ..verifying import verify_path


@dataclass(frozen=True, slots=True)
class Duel:
    rounds: int
    replay: Path
    cpu: float
    """Seconds, from start to exit, of the peer that used more."""

    def verify(self) -> Verdict:
        verdict = verify_path(self.replay)
        if not verdict.finished or verdict.rounds != self.rounds:
            raise Failure(f"The benchmark's duel did not last its {self.rounds} rounds.", 1)
        return verdict

    def memory_to_verify(self) -> int:
        """The most bytes that Python holds for it at once."""
        tracemalloc.start()
        try:
            self.verify()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


def play_duel(rounds: int, folder: Path) -> Duel:
    """Over TLS on loopback, with Armies too large to run out."""
    table = ("--listen", "127.0.0.1:0", "--set", f"rounds={rounds}", "--set", "army=1000000")
    with ExitStack() as stack:
        host = stack.enter_context(_peer(folder, "Host", "host", *table, stdout=PIPE))
        invite = _expect(host, "invite")["invite"]
        guest = stack.enter_context(_peer(folder, "Guest", "join", invite, stdout=DEVNULL))
        replay = Path(_expect(host, "result")["replay"])
        return Duel(rounds, replay, max(map(_cpu_at_exit, (host, guest))))


@contextmanager
def _peer(folder: Path, name: str, *arguments: str, stdout: int) -> Iterator[Popen[bytes]]:
    seat = ("--name", name, "--auto", "basic", "--json")
    command = (sys.executable, "-m", "dragonraid.cli", *arguments, *seat)
    environment = os.environ | {"DRAGONRAID_HOME": str(folder / name)}
    with Popen(command, stdin=DEVNULL, stdout=stdout, env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def _expect(process: Popen[bytes], kind: str) -> Any:
    for event in map(json.loads, process.stdout or ()):
        if event["event"] == kind:
            return event
    raise Failure(f"The benchmark's host stopped before its {kind}.", 1)


def _cpu_at_exit(process: Popen[bytes]) -> float:
    before = os.times()
    process.wait()
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
