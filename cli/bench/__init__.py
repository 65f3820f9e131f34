"""The command `bench`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from dragonraid.engine.options import unknown

from ..output import Failure, emit, say
from .figure import Figure
from .rows import PARTS


def bench(parts: Sequence[str], *, as_json: bool) -> None:
    """A missed target is reported, and is no failure: it may be this machine's."""
    if os.name != "posix":
        raise Failure("The benchmark needs Linux or macOS, whose processes it can time.")
    chosen = dict.fromkeys(part.lower() for part in parts or PARTS)
    for part in chosen.keys() - PARTS.keys():
        raise Failure(unknown("part", part, PARTS))
    figures: list[Figure] = []
    length, hidden = sum(PARTS[part][1] for part in chosen), not sys.stderr.isatty()
    with (
        TemporaryDirectory() as scratch,
        click.progressbar(
            chosen, length, item_show_func=lambda part: part, file=sys.stderr, hidden=hidden
        ) as bar,
    ):
        for part in chosen:
            measure, seconds = PARTS[part]
            bar.current_item = part
            bar.render_progress()
            figures += measure(Path(scratch, part))
            bar.update(seconds)
    for figure in figures:
        emit("figure", **asdict(figure), met=figure.met) if as_json else say(str(figure))
