"""Whoever owes the last entry can finish alone. Only a majority makes that end count."""

import pytest
import trio

from dragonraid.p2p import Ending, Incident
from dragonraid.p2p.net.branches import may_switch
from dragonraid.p2p.net.crew import Crew
from dragonraid.p2p.net.log import Log
from dragonraid.p2p.net.messages import Farewell, Logged
from dragonraid.p2p.net.updates import Concede, Play
from dragonraid.p2p.protocol.entries import (
    Clocks,
    Countersign,
    Leave,
    Moved,
    Remark,
    Timeout,
    unsigned,
)
from dragonraid.p2p.protocol.errors import Stale
from dragonraid.replays.home import Home
from support.circle import Circle, identity
from support.world import seated


def unsigned_end(players):
    circle = Circle(players)
    for _ in circle.steps():
        pass
    return circle


def timeout_of(circle, absent):
    return unsigned(Timeout(circle.table.head, (absent,)))


def log_of(records):
    log = Log(records[0])
    for record in records[1:]:
        log.admit(record)
    return log


@pytest.mark.parametrize(("players", "needed"), [(2, 0), (3, 2), (4, 2), (5, 3)])
def test_a_result_is_unconfirmed_while_those_who_have_not_signed_are_a_majority(players, needed):
    circle = unsigned_end(players)
    for player in circle.players[:needed]:
        assert not circle.table.confirmed
        circle.log(player.remark(Countersign(circle.table.head)))
    assert circle.table.confirmed
    assert not circle.verdict().unconfirmed


def test_an_unconfirmed_result_is_reported_and_not_void():
    verdict = unsigned_end(3).verdict()
    assert (verdict.valid, verdict.finished, verdict.unconfirmed) == (True, True, True)


def test_one_who_goes_out_early_signs_that_head_once_and_no_other():
    circle = Circle(3)
    stayer, _, leaver = circle.players
    circle.log(leaver.sign(Leave(0)))
    parting = circle.table.head
    circle.until(Moved)
    for player, head in ((stayer, parting), (leaver, circle.table.head)):
        with pytest.raises(Stale):
            circle.log(player.remark(Countersign(head)))
    circle.log(leaver.remark(Countersign(parting)))
    with pytest.raises(Stale):
        circle.log(leaver.remark(Countersign(parting)))
    assert circle.table.remarks.countersigned == set()


async def play_defaults(machine):
    while True:
        await machine.until(lambda: machine.process and machine.table.asking)
        machine.submit(Play(machine.table.view.default, machine.table.head))
        await trio.sleep(1)


def test_a_game_ends_though_most_players_went_out_together_and_left(tell):
    @tell
    async def story(world):
        machines = await seated(world, [None] * 5)
        for machine in machines[2:]:
            machine.submit(Concede())
        await trio.sleep(3)
        for machine in machines[2:]:
            machine.kill()
        for machine in machines[:2]:
            world.nursery.start_soon(play_defaults, machine)
        for machine in machines[:2]:
            assert (await machine.ended()).result
            assert not machine.verdict().unconfirmed


def test_a_power_cut_cannot_take_back_how_somebody_went_out(tell):
    @tell
    async def story(world):
        _, bob, cy = await seated(world, [None] * 3)
        await trio.sleep(5)
        cy.submit(Concede())
        await bob.until(lambda: any(isinstance(news, Incident) for news in bob.news))
        bob.kill(silently=True)
        [path] = bob.home.replays()
        path.write_bytes(path.read_bytes()[: world.synced[path.stat().st_ino]])
        assert [each.kind for each in bob.verdict().incidents] == [Ending.LEFT]


def test_guests_confirm_the_end_to_each_other_if_the_host_dies_at_it(tell):
    @tell
    async def story(world):
        ann, *guests = await seated(world, ["random"] * 3)

        def withhold_remarks(message, _):
            remark = isinstance(message, Logged) and message.record.opening[0] == Remark.tag
            return [] if remark or isinstance(message, Farewell) else [message]

        ann.tamper = withhold_remarks
        for guest in guests:
            await guest.until(lambda guest=guest: guest.table.result)
        ann.kill()
        with trio.fail_after(1.5 * Clocks().grace):
            for guest in guests:
                assert (await guest.ended()).result


def test_an_unconfirmed_end_gives_way_to_a_witnessed_timeout_and_a_confirmed_one_does_not():
    alone = unsigned_end(3)
    others = Circle(3)
    for record in alone.records[1:-1]:
        others.log(record)
    [late] = others.table.awaited
    present = [player for player in others.players if player.place != late]
    claim = present[0].cosign(timeout_of(others, late))
    claimed, witnessed = (
        log_of([*others.records, each]) for each in (claim, present[1].cosign(claim))
    )
    assert may_switch(log_of(alone.records), witnessed)
    assert not may_switch(log_of(alone.records), claimed)
    assert not may_switch(log_of(alone.finish().records), witnessed)


def test_one_who_signed_a_timeout_signs_none_on_the_branch_without_it(tmp_path):
    circle = Circle(3)
    journal = Home(tmp_path).open(circle.table.id, identity(0).key)
    crew = Crew(circle.table, identity(0), circle.seed(0), journal, None)
    assert crew.vote(first := timeout_of(circle, 1))
    assert crew.vote(first)
    for _ in range(3):
        circle.log(circle.honest())
    assert crew.vote(timeout_of(circle, 2)) is None
    journal.close()


def test_a_seat_that_finishes_alone_keeps_the_end_only_by_claiming_it(tell):
    @tell
    async def story(world):
        ann, *others = await seated(world, ["random"] * 3)

        def withhold_the_end(message, _):
            return [] if ann.table.result and isinstance(message, Logged) else [message]

        ann.tamper = withhold_the_end
        await ann.until(lambda: ann.table.result)
        world.partition([ann], 10_000)
        assert "too few have confirmed the end" in (await ann.ended()).why_unfinished
        assert not ann.verdict().finished
        for machine in others:
            assert [each.kind for each in (await machine.ended()).incidents] == [Ending.TIMEOUT]
            assert not machine.verdict().unconfirmed
        await trio.sleep(1)
        assert (await ann.run(lambda peer: ann.resuming(peer, claim=True))).result
        assert ann.verdict().unconfirmed
