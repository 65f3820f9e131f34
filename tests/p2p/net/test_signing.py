"""A seat checks what it signs, stores it before it sends it, and signs along one line only."""

import shutil
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
import trio

from dragonraid.p2p import Ending, Grade, Incident, Record
from dragonraid.p2p.net.errors import LinkLost, PeerError, UnsafeToSign
from dragonraid.p2p.net.forks import may_switch
from dragonraid.p2p.net.local_players import LocalPlayers
from dragonraid.p2p.net.messages import (
    LobbyState,
    Logged,
    Progress,
    Proposal,
    Status,
    Synced,
    Welcome,
)
from dragonraid.p2p.net.storage import NOTES
from dragonraid.p2p.net.updates import Concede, Play, TakeSeat
from dragonraid.p2p.protocol.entries import ENTRIES, Clocks, Moved, Timeout, unsigned
from dragonraid.replays.format import read_records
from dragonraid.replays.store.home import Home
from support.circle import Circle, identity, log_of
from support.toy import Call, Toy
from support.world import play_defaults, seated

pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture
def local_players_at(tmp_path):
    """Return a circle's player as `LocalPlayers` on these records, as after a restart."""
    journals = []

    def local_players_at(circle, player, records):
        for journal in journals:
            journal.close()
        journals[:] = [Home(tmp_path).open(circle.table.id, identity(player).key)]
        return LocalPlayers(
            log_of(records), identity(player), circle.seed(player), journals[0], None
        )

    yield local_players_at
    journals[0].close()


def toy_game(**terms):
    return Circle(3, {"rounds": "2"}, game="toy", level="random", **terms)


def test_a_seat_that_has_signed_on_one_branch_signs_on_no_other(local_players_at):
    """The host has a friend leave at two different points, and deals from one deck both times."""
    branches = []
    for skip in (0, 1):
        circle = toy_game()
        circle.until(Moved, skip=skip)
        friend, guest = (circle.table.seating[seat] for seat in (2, 1))
        circle.log(circle.players[friend].leave())
        while circle.table.deal_number < 2 or not circle.players[guest].deciding:
            circle.log(circle.honest())
        branches.append(circle.records)
    first, second = branches
    local_players_at(circle, guest, first).play(Call(1))
    local_players = local_players_at(circle, guest, second)
    assert not may_switch(
        log_of(first), log_of(second), {guest}, local_players.signed.are_all_on(log_of(second))
    )
    assert not local_players.asking
    with pytest.raises(UnsafeToSign, match="nobody's log holds"):
        local_players.work()


def test_in_version_1_a_seat_stops_if_an_interruption_drops_its_move(local_players_at):
    circle = toy_game(protocol=1)
    *_, mover = circle.until(Moved)
    local_players_at(circle, mover.index, circle.records).play(Call(1))
    circle.log(next(each for each in circle.players if each is not mover).leave())
    with pytest.raises(UnsafeToSign, match="interrupted after you had sent"):
        local_players_at(circle, mover.index, circle.records).work()


def test_a_move_that_the_others_could_not_read_is_never_sent(tell, monkeypatch):
    @tell
    async def story(world):
        ann, bob = await seated(world, ["random", None])
        await bob.until(lambda: bob.table.asking)
        with monkeypatch.context() as patch:
            patch.setattr(Toy, "parse", lambda _, text: Call(99))
            bob.submit(Play(Call(1), bob.table.head))
            await trio.sleep(5)
        assert "would take it for a foul" in bob.notices[0]
        world.nursery.start_soon(play_defaults, bob)
        assert (await ann.ended()).incidents == ()


def test_every_record_is_on_disk_before_it_is_sent(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, ["random"] * 2)
        unsynced = []

        def check(sent, _):
            if isinstance(sent, Logged):
                [seat] = bob.home.root.rglob("*.seat")
                durable = seat.read_bytes()[: world.synced[seat.stat().st_ino]]
                unsynced.append(NOTES.encode(sent) not in durable)
            return [sent]

        bob.tamper = check
        await ann.ended()
        assert len(unsynced) > 15
        assert not any(unsynced)


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_a_restored_folder_signs_nothing(tell, tmp_path, who):
    @tell
    async def story(world):
        machines = await seated(world, [None, None])
        own, other = machines[who], machines[1 - who]
        with trio.CancelScope() as opening:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(play_defaults, other)
                await own.until(lambda: own.table.asking)
                opening.cancel()
        shutil.copytree(own.home.root, tmp_path / "backup")
        own.submit(Play(Call(1), own.table.head))
        await trio.sleep(5)
        own.kill()
        await trio.sleep(1)
        shutil.copytree(tmp_path / "backup", own.home.root, dirs_exist_ok=True)
        own.auto = "random"
        [seat] = own.home.root.rglob("*.seat")
        for _ in range(2):
            assert "it is an old copy" in (await own.run(own.resuming)).why_unfinished
            assert seat.read_bytes().count(b"link") == (
                (tmp_path / "backup" / "seats" / seat.name).read_bytes().count(b"link")
            )
        assert other.process.peer._match.table.incidents == []


def test_a_seats_own_link_with_a_second_signature_does_not_stop_it(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, ["random", None])
        await bob.until(lambda: bob.table.asking)
        match = bob.process.peer._match
        link = next(record for record in match.log.records[1:] if record.signers == [0])
        extra = [Logged(match.local_players.person.cosign(link))]
        bob.tamper = lambda sent, _: [extra.pop(), sent] if extra else [sent]
        world.nursery.start_soon(play_defaults, bob)
        assert (await ann.ended()).grade is Grade.PROVED
        assert not extra


def offering(host, records, *, after=0):
    """From now on the host answers with this log, whatever it has shown before."""

    async def answer(channel):
        with suppress(LinkLost):
            await channel.receive()
            for message in (Welcome(Progress(len(records)), 0), *map(Logged, records)):
                await channel.send(message)
            await channel.hold(partial(trio.sleep_until, trio.current_time() + after))
            await channel.send(Synced())
            await channel.hold(trio.sleep_forever)

    host.process.peer.answer = answer
    host.process.peer._hub.referee._deadlines = dict
    host.process.peer._failover._find_forwarder = trio.sleep_forever
    for end in host.process.ends:
        end.cut()


async def asked_among_three(world, **table):
    """Returns the host, the guest whose move is due, and the other guest."""
    ann, *guests = await seated(world, ["random", None, None], **table)
    await trio.sleep(10)
    return ann, *sorted(guests, key=lambda guest: not guest.table.asking)


@pytest.mark.parametrize("moves", [False, True])
def test_a_departure_that_a_seat_has_been_told_of_is_not_taken_back(tell, moves):
    @tell
    async def story(world):
        ann, mover, friend = await asked_among_three(world)
        before = ann.process.peer._match.log.records[:]
        friend.submit(Concede())
        await trio.sleep(5)
        mover.tamper = lambda sent, _: [] if isinstance(sent, Logged) else [sent]
        if moves:
            mover.submit(Play(Call(1), mover.table.head))
        offering(ann, before)
        await trio.sleep(30)
        assert [each.kind for each in mover.verdict().incidents] == [Ending.LEFT]


def test_a_forwarder_that_is_slow_to_offer_another_branch_drains_no_bank(tell):
    @tell
    async def story(world):
        ann, mover, friend = await asked_among_three(world, clocks=Clocks(20, 100, 60))
        table = ann.process.peer._match.table
        late = unsigned(Timeout(table.head, (mover.table.player,)))
        late = late.signed(ann.identity, 0, table.id)
        late = late.signed(friend.identity, friend.table.player, table.id)
        offering(ann, [*ann.process.peer._match.log.records, late], after=100)
        await mover.until(lambda: any(isinstance(news, Incident) for news in mover.news))
        assert mover.table.timing.banks[mover.table.player] == 100


def test_a_leave_survives_a_crash(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, [None, None])
        await trio.sleep(5)
        bob.submit(Concede())
        bob.kill()
        await trio.sleep(5)
        assert ann.table.result is None
        await bob.run(bob.resuming)
        outcome = await ann.ended()
        assert (outcome.ending, outcome.grade) == (Ending.LEFT, Grade.PROVED)


def test_a_forwarder_cannot_shorten_a_seats_time_and_a_restart_does_not_refill_it(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, ["random", None], clocks=Clocks(30, 100, 60))
        await bob.until(lambda: bob.table.asking)
        await trio.sleep(70)
        bob.submit(Play(Call(1), bob.table.head))
        await trio.sleep(10)
        assert bob.table.asking
        bob.kill()
        ann.tamper = lambda sent, _: [
            replace(sent, banks=(0, 0), waited=10**6) if isinstance(sent, Status) else sent
        ]
        await trio.sleep(1)
        bob.start(bob.resuming)
        start = trio.current_time()
        await bob.until(lambda: any("time is up" in notice for notice in bob.notices))
        assert trio.current_time() - start == pytest.approx(30 + 60, abs=2)
        assert "By the forwarder's count you have only 0 s" in bob.notices[1]


def test_a_forwarder_that_sits_on_a_move_drains_no_bank(tell):
    @tell
    async def story(world):
        _, bob = await seated(world, ["random", None], clocks=Clocks(5, 100, 60))
        await bob.until(lambda: bob.table.asking)
        head = bob.table.head
        bob.submit(Play(Call(1), head))
        world.partition([bob], 20)
        await bob.until(lambda: bob.table.head != head)
        assert bob.table.timing.banks[1] == 100


def swap_names(players):
    host, bot, guest = players
    return replace(host, name=guest.name), bot, replace(guest, name=host.name)


def move_a_name_to_another_key(players):
    host, bot, guest = players
    return host, replace(bot, key=identity(9).key, name=host.name.upper()), guest


def list_a_bot_as_a_person(players):
    host, bot, guest = players
    person = {"runner": None} if hasattr(bot, "runner") else {}
    return host, replace(bot, level="", **person), guest


@pytest.mark.parametrize("in_the_lobby_too", [False, True])
@pytest.mark.parametrize("change", [swap_names, move_a_name_to_another_key, list_a_bot_as_a_person])
def test_a_guest_signs_only_the_players_who_were_shown(tell, change, in_the_lobby_too):
    @tell
    async def story(world):
        ann, bob = world.add(), world.add()

        def deceive(sent, _):
            if isinstance(sent, LobbyState) and len(sent.seated) == 3 and in_the_lobby_too:
                return [replace(sent, seated=change(sent.seated))]
            if isinstance(sent, Proposal):
                charter = ENTRIES.decode(sent.record.body)
                return [Proposal(unsigned(replace(charter, players=change(charter.players))))]
            return [sent]

        ann.tamper = deceive
        ann.start(world.hosting(3, bots=["random"]))
        with pytest.raises(PeerError, match="who is who" if in_the_lobby_too else "did not sign"):
            await bob.run(world.joining)
        assert bob.home.seats() == []


def test_a_friends_name_on_a_new_key_must_be_seen_before_the_table_is_accepted(tell):
    @tell
    async def story(world):
        ann, bob, cy = world.add(), world.add(None), world.add()

        def wary(peer):
            peer.is_suspect = lambda name, key: name == "Cy"
            return world.joining(peer)

        async def accept():
            await bob.until(lambda: bob.lobby and bob.lobby.unsure)
            bob.submit(TakeSeat())

        async def cy_comes_late():
            await accept()
            await trio.sleep(5)
            cy.start(world.joining)

        ann.start(world.hosting(3))
        world.nursery.start_soon(cy_comes_late)
        with pytest.raises(PeerError, match="joined as Cy, whom you have met only"):
            await bob.run(wary)
        assert bob.home.seats() == []
        await trio.sleep(5)
        bob.start(wary)
        await accept()
        await bob.until(lambda: bob.table)
        assert [player.name for player in bob.table.charter.players] == ["Ann", "Cy", "Bob"]


def test_a_suspect_who_was_shown_and_withdrawn_has_not_been_accepted(tell):
    @tell
    async def story(world):
        ann, bob, cy = world.add(), world.add(None), world.add()

        def wary(peer):
            peer.is_suspect = lambda name, key: name == "Cy"
            return world.joining(peer)

        async def cy_comes_and_goes():
            for _ in range(2):
                cy.start(world.joining)
                await trio.sleep(5)
                cy.kill()
                await trio.sleep(5)
                if bob.process:
                    bob.submit(TakeSeat())

        ann.start(world.hosting(4))
        world.nursery.start_soon(cy_comes_and_goes)
        with pytest.raises(PeerError, match="joined as Cy"):
            await bob.run(wary)
        assert cy.starts == 2


def test_one_who_can_follow_only_the_host_says_why_a_false_record_stops_them(tell):
    @tell
    async def story(world):
        ann, _ = await seated(world, [None, None])
        watcher = world.add()
        watcher.start(lambda peer: peer.watch(world.invite.for_spectators()))
        await watcher.until(lambda: watcher.table and watcher.table.live)
        offering(ann, [*ann.process.peer._match.log.records, Record(b"junk")])
        assert "it forwarded a false record" in (await watcher.ended()).why_unfinished


def test_a_guest_signs_no_charter_of_protocol_1(tell, monkeypatch):
    monkeypatch.setattr("dragonraid.p2p.net.lobby_host.PROTOCOL", 1)

    @tell
    async def story(world):
        world.add().start(world.hosting(2))
        with pytest.raises(PeerError, match="they must update"):
            await world.add().run(world.joining)


def test_a_forwarder_cannot_take_signatures_out_of_a_finished_copy(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, ["random"] * 2)
        for machine in (ann, bob):
            await machine.ended()
        records = list(read_records(bob.home.replays()[0]))
        ann.start(ann.resuming)
        await trio.sleep(5)
        offering(ann, [record for record in records if record.opening[0] != "remark"])
        await bob.run(bob.resuming)
        assert (bob.verdict().grade, bob.verdict().unsigned) == (Grade.PROVED, ())
