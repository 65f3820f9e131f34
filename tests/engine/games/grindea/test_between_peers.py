"""After a forfeit, whoever remains on the simulated network finishes alone (rule 9.3)."""

import pytest
import trio

from dragonraid.engine.games.grindea.moves import Summon
from dragonraid.p2p.net.updates import Concede, Play
from support.world import seated, simulate

DECKS = {"deck1": "forge", "deck2": "mire"}


async def sit_down(world, persons):
    if persons == 2:
        return await seated(world, [None, None], game="grindea", settings=DECKS)
    host = world.add(None)
    host.start(world.hosting(2, "grindea", DECKS, bots=["basic"]))
    await host.until(lambda: host.table)
    return [host]


async def summon_when_possible(machine):
    while True:
        await machine.until(lambda: machine.process and machine.table.asking)
        view = machine.table.view
        move = next((each for each in view.choices if isinstance(each, Summon)), view.default)
        machine.submit(Play(move, machine.table.head))
        await trio.sleep(1)


def opponent_has_a_drop(machine):
    view = machine.table.view
    return machine.table.asking and view.sides[1 - view.seat].drops


@pytest.mark.parametrize(
    ("persons", "leaver"), [(2, 0), (2, 1), (1, 0)], ids=["host", "guest", "runner of a bot"]
)
def test_a_concession_ends_with_the_winners_drops_turned_up(tmp_path, persons, leaver):
    async def story(world):
        machines = await sit_down(world, persons)
        async with trio.open_nursery() as nursery:
            for machine in machines:
                nursery.start_soon(summon_when_possible, machine)
            await machines[leaver].until(lambda: opponent_has_a_drop(machines[leaver]))
            nursery.cancel_scope.cancel()
        seat = machines[leaver].table.view.seat
        machines[leaver].submit(Concede())
        for machine in machines:
            outcome = await machine.ended()
            assert outcome.result, outcome.why_unfinished
            assert outcome.result.places[seat] == 2
            drops = machine.table.view.sides[1 - seat].drops.values()
            assert {all(drop) for drop in drops} == {True}

    simulate(1, tmp_path, story)
