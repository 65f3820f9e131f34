"""Bots that take their time. Virtual time runs on while one is held up in its thread."""

import threading

import pytest
import trio

from dragonraid.p2p import Ending
from dragonraid.p2p.net.updates import Concede, Say, TakeSeat
from dragonraid.p2p.protocol.entries import Chat, Clocks
from dragonraid.p2p.protocol.table import RemarkMade
from support.toy import Call

LEVEL = "slow:Dreamer"


class Dreamer:
    """It is its own maker, and answers only once it is woken."""

    def __init__(self):
        self.woken, self.thinking, self.thoughts = threading.Event(), threading.Event(), 0

    def __call__(self, random):
        return self

    def choose(self, view):
        self.thoughts += 1
        self.thinking.set()
        self.woken.wait()
        return Call(8)


@pytest.fixture
def dreamer():
    yield (dreamer := Dreamer())
    dreamer.woken.set()


async def deep_in_thought(world, dreamer, clocks, *, auto="random", bots=()):
    """Ann hosts and runs the dreamer, on which the game now waits. Bob is a guest."""
    ann, bob = world.add(auto), world.add()
    ann.own_bots = {LEVEL: dreamer}
    ann.start(world.hosting(2 + len(bots), clocks=clocks, bots=bots))
    bob.start(world.joining)
    await bob.until(lambda: bob.lobby)
    bob.submit(TakeSeat())
    thinker = 1 if bots else 0
    await bob.until(lambda: bob.table and bob.table.awaited == (thinker,) and deciding(bob))
    assert dreamer.thinking.wait(60)
    return ann, bob


def deciding(machine):
    return machine.table.view is not None and machine.table.view.deciding is not None


@pytest.mark.parametrize("seat", [{"auto": LEVEL}, {"bots": [LEVEL]}])
def test_a_bot_out_of_time_plays_its_default_and_is_not_asked_twice_at_once(tell, dreamer, seat):
    @tell
    async def story(world):
        ann, bob = await deep_in_thought(world, dreamer, Clocks(30, 100, 20), **seat)
        outcome = await bob.ended()
        assert (outcome.result is not None, outcome.incidents) == (True, ())
        assert sum("is up" in notice for notice in ann.notices) == 2
        assert dreamer.thoughts == 1


def test_links_and_talk_stay_alive_during_a_thought_and_a_forfeit_ends_it(tell, dreamer):
    @tell
    async def story(world):
        ann, bob = await deep_in_thought(world, dreamer, Clocks(0), auto=LEVEL)
        await trio.sleep(300)
        bob.submit(Say("Well?"))
        await ann.until(lambda: RemarkMade(1, Chat("Well?")) in ann.news)
        assert not bob.notices
        bob.submit(Concede())
        outcome = await ann.ended()
        assert outcome.result.places[outcome.names.index("Ann")] == 1
        assert Ending.FOUL not in [each.kind for each in outcome.incidents]


def test_a_game_that_is_stopped_during_a_thought_is_resumed(tell, dreamer):
    @tell
    async def story(world):
        ann, bob = await deep_in_thought(world, dreamer, Clocks(), auto=LEVEL)
        ann.kill()
        await ann.until(lambda: ann.process is None)
        ann.auto = "random"
        ann.start(ann.resuming)
        assert (await bob.ended()).incidents == ()
        assert bob.verdict().finished
