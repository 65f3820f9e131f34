"""Work that is spread over the cores, with a progress bar."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

import click

T = TypeVar("T")
R = TypeVar("R")


def on_all_cores(
    work: Callable[[T], R], items: Sequence[T], jobs: int | None = None
) -> Iterator[R]:
    """Like `map`. The work and its results must pickle."""
    jobs = min(jobs or os.cpu_count() or 1, len(items), 61)  # Windows allows no more.
    with ExitStack() as stack:
        results: Iterator[R] = map(work, items)
        if jobs > 1:
            pool = ProcessPoolExecutor(jobs)
            stack.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(work, items, chunksize=1 + len(items) // (jobs * 50))
        hidden = len(items) < 2 or not sys.stderr.isatty()
        yield from stack.enter_context(
            click.progressbar(results, len(items), file=sys.stderr, hidden=hidden)
        )
