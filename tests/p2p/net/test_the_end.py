"""Whoever owes the last entry can finish alone. Only the others' signatures make it count."""

import pytest
import trio

from dragonraid.p2p import Ending, Grade, Incident
from dragonraid.p2p.net.forks import may_switch
from dragonraid.p2p.net.messages import Farewell, Logged
from dragonraid.p2p.net.updates import Concede
from dragonraid.p2p.protocol.entries import (
    Clocks,
    Countersign,
    Moved,
    Remark,
    Timeout,
    unsigned,
)
from dragonraid.p2p.protocol.errors import Stale
from support.circle import Circle, log_of
from support.world import play_defaults, seated


def unsigned_end(players):
    circle = Circle(players)
    for _ in circle.steps():
        pass
    return circle


def timeout_of(circle, absent):
    return unsigned(Timeout(circle.table.head, (absent,)))


def test_one_who_goes_out_early_signs_that_head_once_and_no_other():
    circle = Circle(3)
    stayer, _, leaver = circle.players
    circle.log(leaver.leave())
    while leaver.index not in circle.table.forfeited:
        circle.log(circle.honest())
    parting = circle.table.head
    circle.until(Moved)
    for player, head in ((stayer, parting), (leaver, circle.table.head)):
        with pytest.raises(Stale):
            circle.log(player.remark(Countersign(head)))
    circle.log(leaver.remark(Countersign(parting)))
    with pytest.raises(Stale):
        circle.log(leaver.remark(Countersign(parting)))
    assert circle.table.remarks.countersigned == set()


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
            assert machine.verdict().grade is Grade.PROVED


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
    present = [player for player in others.players if player.index != late]
    claim = present[0].cosign(timeout_of(others, late))
    claimed, witnessed = (
        log_of([*others.records, each]) for each in (claim, present[1].cosign(claim))
    )
    for log in (claimed, witnessed):
        assert late not in log.table.active()
    assert may_switch(log_of(alone.records), witnessed, {late}, keeps_signed=False)
    assert not may_switch(log_of(alone.records), claimed, {late}, keeps_signed=False)
    assert not may_switch(log_of(alone.finish().records), witnessed, {late}, keeps_signed=False)


@pytest.mark.parametrize("players", [2, 3])
def test_a_loser_who_was_cut_off_before_the_last_entry_confirms_it_on_resume(tell, players):
    @tell
    async def story(world):
        ann, bob, *_ = machines = await seated(world, ["random"] * players)

        def cut_off(message, receiver):
            if receiver is bob and ann.table.result:
                bob.kill()
            return [message]

        ann.tamper = cut_off
        await ann.until(lambda: ann.table.result)
        await trio.sleep(30)
        assert (bob.table.result, ann.outcome) == (None, None)
        ann.tamper = lambda message, _: [message]
        await bob.run(bob.resuming)
        for machine in machines:
            assert (await machine.ended()).grade is Grade.PROVED
            assert machine.verdict().unsigned == ()


def test_a_seat_that_finishes_alone_keeps_the_end_only_by_claiming_it(tell):
    @tell
    async def story(world):
        ann, *others = await seated(world, ["random"] * 3)

        def withhold_the_end(message, _):
            """Her own link to the last stage, and all that follows it."""
            state = ann.process.peer._match.table.state
            last_stage = state and state.round == 2 and not state.agenda
            own = isinstance(message, Logged) and message.record.signers == [0]
            return [] if last_stage and own else [message]

        ann.tamper = withhold_the_end
        await ann.until(lambda: ann.table.result)
        world.partition([ann], 10_000)
        assert "too few have confirmed it" in (await ann.ended()).why_unfinished
        assert not ann.verdict().finished
        for machine in others:
            assert [each.kind for each in (await machine.ended()).incidents] == [Ending.TIMEOUT]
            assert not machine.verdict().unconfirmed
        await trio.sleep(1)
        assert (await ann.run(lambda peer: ann.resuming(peer, claim=True))).result
        assert ann.verdict().unconfirmed
