"""This module plays one seed of the search."""

import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from support.coalition.caches import cached
from support.coalition.coalition import Coalition
from support.coalition.person import Person
from support.coalition.plan import Plan
from support.coalition.report import Harm, Report
from support.coalition.watch import Watch
from support.world import simulate

_TURNS = {"toy": 40}
_TURNS_OF_A_REAL_GAME = 120


def search(game, seed):
    """Return the seed's `Report`, which is always the same."""
    report = Report()

    async def story(world):
        plan = Plan.draw(game, seed)
        report.count(f"the seat was {plan.role}")
        watch = Watch(plan, report)
        person = Person(world, plan, watch, report)
        coalition = Coalition(plan, person, watch, seed, report)
        with patch("secrets.token_bytes", lambda size: Random(plan.table).randbytes(size)):
            world.nursery.start_soon(person.play, coalition.switchboard.pick_up)
            await coalition.play(_TURNS.get(game, _TURNS_OF_A_REAL_GAME))

    try:
        with TemporaryDirectory() as folder, cached():
            simulate(seed, Path(folder), story)
    except Exception as error:
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        report.find(Harm.EXCEPTION, "".join(traceback.format_exception(error, limit=-6)))
    return report
