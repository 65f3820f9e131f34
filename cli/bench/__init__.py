"""The command `bench`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import click

from dragonraid.engine.options import unknown

from ..system.output import Failure, emit, say
from .rows import PARTS


def bench(parts: Sequence[str], *, as_json: bool) -> None:
    """A missed target is reported, and is no failure: it may be this machine's."""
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
            for figure in figures:
                emit("figure", **asdict(figure), met=figure.met) if as_json else say(str(figure))


@contextmanager
def _progress(label: str, seconds: int) -> Iterator[None]:
    """A bar that moves with the clock, since the work is not to be interrupted."""
    done, hidden = Event(), not sys.stderr.isatty()

    def tick() -> None:
        with click.progressbar(length=seconds, label=label, file=sys.stderr, hidden=hidden) as bar:
            while not done.wait(1):
                bar.update(1 if bar.pos + 1 < seconds else 0)
            bar.update(seconds - bar.pos)

    ticker = Thread(target=tick)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
