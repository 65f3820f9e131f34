"""Guests who cheat, hosts who forge or reorder, and strangers. The honest always come to an end."""

from contextlib import suppress
from dataclasses import replace

import pytest
import trio

from dragonraid.p2p import Ending, Record
from dragonraid.p2p.net.errors import LinkLost, PeerError
from dragonraid.p2p.net.messages import (
    Accusation,
    Endorsement,
    Logged,
    Progress,
    Proposal,
    Refusal,
    Rejoin,
    Synced,
    Welcome,
)
from dragonraid.p2p.net.reconnect import STANDING_BY, Declined, call
from dragonraid.p2p.net.updates import Play
from dragonraid.p2p.protocol.entries import ENTRIES, Link, Moved, Timeout, unsigned
from support.toy import Call
from support.world import seated


def table_of(machine):
    return machine.process.peer._match.table


def move_in(message):
    entry = ENTRIES.decode(message.record.body) if isinstance(message, Logged) else None
    return entry if isinstance(entry, Link) and isinstance(entry.act, Moved) else None


def rewritten(message, text, machine, signer=None):
    """The same move with another text, signed with this machine's key."""
    link = move_in(message)
    record = unsigned(replace(link, act=replace(link.act, text=text)))
    signer = message.record.signers[0] if signer is None else signer
    return Logged(record.signed(machine.identity, signer, table_of(machine).id))


async def incidents_of(*machines):
    """They end with one result, which their replays confirm."""
    assert len({(await machine.ended()).head for machine in machines}) == 1
    verdicts = [machine.verdict() for machine in machines]
    assert all(verdict.valid and verdict.finished for verdict in verdicts)
    return [(each.kind, each.player) for each in verdicts[0].incidents]


def test_a_guest_who_cheats_is_named_and_the_others_finish(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, ["random"] * 3)
        bob.tamper = lambda sent, _: [rewritten(sent, "99", bob) if move_in(sent) else sent]
        assert await incidents_of(ann, cy) == [(Ending.FOUL, 1)]


def test_unsigned_junk_only_drops_the_link(tell):
    @tell
    async def story(world):
        machines = _, bob, _ = await seated(world, ["random"] * 3)
        junk = [Logged(Record(b"junk"))]
        bob.tamper = lambda sent, _: [junk.pop() if move_in(sent) and junk else sent]
        assert await incidents_of(*machines) == []
        assert "The link to Ann is down" in bob.notices[0]


def test_a_guest_cannot_time_another_out_on_their_own_word(tell):
    @tell
    async def story(world):
        machines = _, bob, cy = await seated(world, ["random", "random", None])
        await cy.until(lambda: cy.table.asking)
        local_players = bob.process.peer._match.local_players
        local_players.outbox.append(local_players.person.sign(Timeout(cy.table.head, (2,))))
        bob.process.peer._match.changed.fire()
        assert await incidents_of(*machines) == []


def test_nor_can_a_guest_with_a_friend_who_is_out(tell):
    @tell
    async def story(world):
        ann, bob, cy, di = await seated(world, ["random", "random", None, "random"])
        await cy.until(lambda: cy.table.asking)
        table = table_of(ann)
        claim = unsigned(Timeout(table.head, (2,)))
        claim = claim.signed(bob.identity, 1, table.id).signed(di.identity, 3, table.id)
        table.voters = lambda: {0, 1, 2}
        assert not ann.process.peer._hub.referee.accepts_timeout(claim)
        assert ann.process.peer._hub.referee.accepts_timeout(
            claim.signed(ann.identity, 0, table.id)
        )


def test_a_host_who_forges_is_left_for_another_forwarder(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, ["random"] * 3)

        def forge(sent, _):
            return [rewritten(sent, "8", ann, signer=1) if move_in(sent) else sent]

        ann.tamper = forge
        assert await incidents_of(bob, cy) == [(Ending.TIMEOUT, 0)]
        assert "Ann cannot be trusted" in bob.notices[0]


@pytest.mark.slow
def test_a_host_who_keeps_reordering_is_left_too(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, ["random"] * 3)

        def reorder(sent, _):
            """A later entry, as it will be signed, always comes before the move."""
            if move_in(sent):
                early = unsigned(replace(move_in(sent), parent=bytes(32)))
                return [Logged(early.signed(ann.identity, 0, table_of(ann).id))]
            return [] if isinstance(sent, Proposal) else [sent]

        ann.tamper = reorder
        ann.process.peer._hub.referee._deadlines = dict  # It never calls time, either.
        assert await incidents_of(bob, cy) == [(Ending.TIMEOUT, 0)]


@pytest.mark.parametrize("hides_it", [False, True])
def test_a_host_who_shows_two_faces_is_named_by_everyone(tell, hides_it):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, [None, "random", "random"])
        await ann.until(lambda: ann.table.asking)
        other_face = []

        def split(sent, receiver):
            if receiver is cy and move_in(sent) and not other_face:
                other_face.append(rewritten(sent, "2", ann))
                return other_face
            return [sent]

        if hides_it:  # Its own copy of the evidence never reaches its log.
            cy.tamper = lambda sent, to: [] if to is ann and sent in other_face else [sent]
        await trio.sleep(5)
        ann.tamper = split
        ann.submit(Play(Call(1), ann.table.head))
        # Each has given shares on their own branch, so neither may move to the other's.
        for machine in (bob, cy):
            outcome = await machine.ended()
            assert [(each.kind, each.player) for each in outcome.incidents] == [(Ending.FOUL, 0)]
            assert machine.verdict().incidents == outcome.incidents
            assert outcome.result is None


def test_an_accusation_without_proof_is_ignored(tell):
    @tell
    async def story(world):
        machines = ann, bob, cy = await seated(world, [None, "random", "random"])
        await ann.until(lambda: ann.table.asking)
        honest = [r for r in bob.process.peer._match.log.records if r.signers == [0]]
        channel = await cy.process.dial(bob.process.endpoints, bob.pin)
        for message in (Accusation(table_of(bob).id), *map(Logged, honest[:2])):
            await channel.send(message)
        assert await incidents_of(*machines) == []
        assert bob.notices == []


def test_a_stranger_cannot_claim_a_seat(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, [None, None])
        stranger = world.add()

        async def claim(peer):
            greeting = Rejoin(table_of(ann).id, Progress())
            await call(stranger.process, world.invite.endpoints, world.invite.pin, greeting)

        with pytest.raises(Declined, match="no seat"):
            await stranger.run(claim)
        with pytest.raises(PeerError, match="has begun"):
            await stranger.run(world.joining)
        assert await incidents_of(ann, bob) == []


def test_a_guest_signs_no_charter_but_the_one_that_was_shown(tell):
    @tell
    async def story(world):
        ann, bob = world.add(), world.add()

        def favour_the_host(sent, _):
            if not isinstance(sent, Proposal):
                return [sent]
            charter = ENTRIES.decode(sent.record.body)
            host, guest = charter.players
            return [Proposal(unsigned(replace(charter, players=(replace(host, start=999), guest))))]

        ann.tamper = favour_the_host
        ann.start(world.hosting(2))
        with pytest.raises(PeerError, match="did not sign"):
            await bob.run(world.joining)


@pytest.mark.slow
def test_a_host_cannot_take_back_a_move_whose_cards_they_have_seen(tell):
    @tell
    async def story(world):
        ann, bob = await seated(world, [None, None], game="dragon-raid", settings={"rounds": "1"})
        await trio.sleep(5)
        if bob.table.asking:
            bob.submit(Play(bob.table.view.default, bob.table.head))
            await trio.sleep(5)
        before = ann.process.peer._match.log.records[:]
        ann.submit(Play(ann.table.view.choices[-2], ann.table.head))
        await trio.sleep(5)
        played = bob.table.head

        async def pretend_it_never_happened(channel):
            with suppress(LinkLost):
                await channel.receive()
                for each in (Welcome(Progress(len(before)), 0), *map(Logged, before), Synced()):
                    await channel.send(each)
                await channel.hold(trio.sleep_forever)

        ann.process.peer.answer = pretend_it_never_happened
        ann.process.peer._hub.referee._deadlines = dict
        for end in bob.process.ends:
            end.cut()
        await trio.sleep(60)
        assert bob.table.head == played
        outcome = await bob.ended()
        assert (outcome.incidents, outcome.result, outcome.claimable) == ((), None, True)


def test_a_host_who_answers_and_will_not_forward_is_left(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, [None, "random", "random"])
        await ann.until(lambda: ann.table.asking)

        async def stand_by(channel):
            with suppress(LinkLost):
                await channel.finish(Refusal(STANDING_BY))

        ann.process.peer.answer = stand_by
        ann.process.peer._failover._find_forwarder = trio.sleep_forever
        for end in ann.process.ends:
            end.cut()
        ann.process.peer._hub.referee._deadlines = dict
        assert await incidents_of(bob, cy) == [(Ending.TIMEOUT, 0)]


def test_a_host_who_times_everyone_out_at_once_is_left(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, ["random", None, "random"])
        await bob.until(lambda: bob.table.asking)
        await trio.sleep(5)
        match = ann.process.peer._match
        match.offer(match.local_players.person.sign(Timeout(match.table.head, (1, 2))))
        assert await incidents_of(bob, cy) == [(Ending.TIMEOUT, 0)]


def test_nobody_witnesses_the_timeout_of_a_player_who_is_there_and_in_time(tell):
    @tell
    async def story(world):
        ann, bob, cy = await seated(world, ["random", None, "random"])
        await bob.until(lambda: bob.table.asking)
        referee, lobby = ann.process.peer._hub.referee, len(world.sent)
        referee._deadlines, usual = (lambda: {1: 0}), referee._deadlines
        ann.process.peer._match.changed.fire()
        await trio.sleep(5)
        referee._deadlines = usual
        assert await incidents_of(ann, bob, cy) == []
        assert any(isinstance(sent, Proposal) and to is cy for _, to, sent in world.sent[lobby:])
        assert not any(isinstance(sent, Endorsement) for *_, sent in world.sent[lobby:])


def test_a_guest_signs_only_a_few_charters(tell):
    @tell
    async def story(world):
        ann, bob = world.add(), world.add()

        def multiply(sent, _):
            if not isinstance(sent, Proposal):
                return [sent]
            charter = ENTRIES.decode(sent.record.body)
            return [Proposal(unsigned(replace(charter, date=date))) for date in range(1, 100)]

        ann.tamper = multiply
        ann.start(world.hosting(2))
        with pytest.raises(PeerError, match="keeps proposing"):
            await bob.run(world.joining)
        assert len(bob.home.seats()) == 5
