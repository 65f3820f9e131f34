"""The manual's benchmarks: `python -m tuning.measure bots|joins|seeking SIZE`."""

import os
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from dragonraid.cli.fullscreen.viewer import ViewerPage
from dragonraid.cli.model.replay import ReplayModel
from dragonraid.cli.terminal.canvas import Canvas
from dragonraid.replays.playback import Playback
from support import processes
from support.circle import Circle, replay_of
from support.processes import Process, run

processes.PATIENCE = 3600


def event(folder, entrants, *, people):
    """A single elimination with the usual options, which is scaled as `new` advises."""
    bots = 0 if people else entrants
    shape = ("--format", "single", "--players", entrants, "--bots", bots, "--set", "carry=scaled")
    run("tournament", "new", "Cup", *shape, "--interval", 0, DRAGONRAID_HOME=str(folder / "host"))
    start = time.monotonic()
    host = Process(folder, "host", ["tournament", "host", "Cup", "--listen", "127.0.0.1:0"])
    invite = host.expect("invite")["invite"]
    guests = [
        Process(folder, f"P{n}", ["join", invite, "--name", f"P{n}", "--auto", "basic"])
        for n in range(entrants - bots)
    ]
    result = host.expect("tournament")
    assert all(guest.expect("tournament")["standings"] == result["standings"] for guest in guests)
    usage, games = os.wait4(host.child.pid, 0)[2], len(result["tables"])
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{entrants} entrants, {games} games, {time.monotonic() - start:.0f} s", *result["acts"])
    print(
        f"organiser: {cpu:.0f} s of CPU, {cpu / games:.2f} a game, {usage.ru_maxrss / 1024:.0f} MB"
    )


def seeking(folder, rounds):
    circle = Circle(2, {"rounds": str(rounds), "army": "1000000"}).finish()
    (path := folder / "long.replay").write_bytes(replay_of(circle.records))
    start = time.perf_counter()
    page = ViewerPage(cursor := ReplayModel(Playback(path), path))
    page.draw(Canvas.blank(140, 40))
    print(f"first screen {time.perf_counter() - start:.2f} s")
    while not cursor.playback.loaded:
        time.sleep(0.05)
    print(f"{cursor.last} moves loaded after {time.perf_counter() - start:.1f} s")
    cursor.wait_until_checked()
    print(f"{cursor.proof} after {time.perf_counter() - start:.1f} s")
    random, times = Random(1), []
    for _ in range(200):
        start = time.perf_counter()
        cursor.go_to_round(random.randint(1, rounds))
        page.draw(Canvas.blank(140, 40))
        times.append(1000 * (time.perf_counter() - start))
    print(f"seek and draw: median {median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    what, size = sys.argv[1], int(sys.argv[2])
    with TemporaryDirectory() as scratch:
        if what == "seeking":
            seeking(Path(scratch), size)
        else:
            event(Path(scratch), size, people=what == "joins")
