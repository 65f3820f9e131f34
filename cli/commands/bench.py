"""`dragonraid bench` runs the benchmarks, and prints their figures."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import click

from dragonraid.engine.options import unknown

from ..bench.parts import PARTS
from ..system.background import in_thread
from ..system.output import Failure, emit, say
from . import options


@click.command("bench")
@click.argument("parts", metavar="[PART]...", nargs=-1)
@options.json
def command(parts: tuple[str, ...], as_json: bool) -> None:
    """Measure this machine against the targets for speed.

    A PART is shuffle, duel, table, playouts or startup. All five take about three minutes.
    """
    if os.name != "posix":
        raise Failure("The benchmark needs Linux or macOS, whose processes it can time.")
    chosen = dict.fromkeys(part.lower() for part in parts or PARTS)
    for part in chosen.keys() - PARTS.keys():
        raise Failure(unknown("part", part, PARTS))
    with TemporaryDirectory() as scratch:
        for part in chosen:
            measure, seconds = PARTS[part]
            with _progress(part, seconds):
                figures = list(measure(Path(scratch, part)))
            # A missed target is not a failure, because this machine may be the cause.
            for figure in figures:
                emit("figure", **asdict(figure), met=figure.met) if as_json else say(str(figure))


@contextmanager
def _progress(label: str, seconds: int) -> Iterator[None]:
    """Show a bar that moves with the clock, so that the measured work need not report to it."""
    done, hidden = Event(), not sys.stderr.isatty()

    def tick() -> None:
        with click.progressbar(length=seconds, label=label, file=sys.stderr, hidden=hidden) as bar:
            while not done.wait(1):
                bar.update(1 if bar.pos + 1 < seconds else 0)
            bar.update(seconds - bar.pos)

    ticker = in_thread(tick)
    try:
        yield
    finally:
        done.set()
        ticker.result()
