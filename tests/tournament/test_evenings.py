"""The real organiser and entrants, with the real store, on the virtual clock."""

from dataclasses import replace
from unittest.mock import patch

import pytest
import trio

from dragonraid.p2p.net.errors import NotATable, PeerError
from dragonraid.p2p.net.updates import Notice
from dragonraid.p2p.protocol.entries import ENTRIES, Clocks
from dragonraid.tournament import EventError, outline, verify_folder
from dragonraid.tournament.attendance import Attendance
from dragonraid.tournament.export import write_folder
from dragonraid.tournament.minutes import Entered, Opened, Result
from dragonraid.tournament.office import Office, found
from dragonraid.tournament.orders import obey
from dragonraid.tournament.organiser import Organiser
from dragonraid.tournament.store import Store
from support.events import plan
from support.toy import Call
from support.world import simulate


async def at_once(function, *arguments):
    """The virtual clock would run on while a thread worked."""
    await trio.lowlevel.checkpoint()
    return function(*arguments)


@pytest.fixture
def tell(tmp_path):
    with patch("trio.to_thread.run_sync", at_once):
        yield lambda story: simulate(1, tmp_path, story)


class Hall:
    """The organiser's machine is Ann's; entrants are Bob, Cy and so on."""

    def __init__(self, world, format, roster=(), game="toy", **shape):
        self.world, self.machine = world, world.add()
        self.store = Store(self.machine.home)
        entries = [
            Entered(name, level=level) for name, _, level in (e.partition("=") for e in roster)
        ]
        found(self.store, "Cup", plan(format, game, **{"players": len(roster)} | shape), entries)
        self.notices = []
        self.open()

    def open(self):
        self.organiser = Organiser(Office(self.store, "Cup"), lambda number, update: None)
        self.office, machine = self.organiser.office, self.machine
        machine.identity = self.office.secrets.identity
        self.world.invite = self.organiser.invite(self.world.invite.endpoints)
        machine.pin = self.world.invite.pin

        async def host(peer):
            machine.process.peer = self.organiser
            self.store.home = machine.process
            await self.organiser.run()
            return self.office.event

        machine.start(host)

    @property
    def state(self):
        return self.office.event.state

    def order(self, line):
        obey(line, self.office, self.organiser.reception)

    def enter(self, machine=None, auto="random", name=None):
        machine = machine or self.world.add(auto)

        def show(news):
            if isinstance(news, Notice):
                self.notices.append(news.text)

        async def attend(peer):
            with pytest.raises(NotATable):
                await peer.join(self.world.invite)
            process = machine.process
            attendance = Attendance(
                peer.identity, name or peer.name, process, process, self.world.invite, show
            )
            return await attendance.run(peer.resume)

        machine.start(attend)
        return machine

    async def until(self, condition):
        await self.office.changed.until(condition)

    async def finish(self, *entrants):
        """Everyone sees one end, and its folder verifies."""
        event = await self.machine.ended()
        assert {(await each.ended()).head for each in entrants} <= {event.head}
        home, folder = self.machine.home, self.world.folder / "export"
        write_folder(event, lambda bout: home.replay_of(bout.game, event.founded.organiser), folder)
        assert verify_folder(folder).head == self.store.load("Cup").head == event.head
        return outline(event)


@pytest.mark.parametrize("format", ["single", "double", "swiss", "round-robin", "groups"])
def test_people_and_bots_join_once_and_play_to_the_end(tell, format):
    @tell
    async def story(world):
        hall = Hall(world, format, ["Bob", "Cy", "Di", "X=random", "Y=random"], seeding="draw")
        told = await hall.finish(*(hall.enter() for _ in range(3)))
        assert told.acts == ("The seeds were drawn by the organiser and 3 entrants.",)
        assert all(bout.head for bout in hall.state.field.tables)


def test_late_entry_a_no_show_and_both_absent(tell):
    @tell
    async def story(world):
        hall = Hall(world, "swiss", ["Bob", "Nobody", "Ghost"], stages=3)
        bob, cy = hall.enter(), hall.enter()
        await trio.sleep(500)
        assert not hall.state.closed
        hall.order("bots 2 random")
        hall.order("start")
        await trio.sleep(170)
        assert len(hall.state.unfinished) == 2
        with pytest.raises(PeerError, match="nobody else can enter"):
            await world.add().run(
                lambda peer: Attendance(
                    peer.identity, "Late", world.machines[-1].process, None, world.invite, print
                ).run(None)
            )
        acts = " ".join((await hall.finish(bob, cy)).acts)
        assert all(f"{name} is withdrawn (absent 2 times" in acts for name in ("Nobody", "Ghost"))


def test_a_player_who_vanishes_is_timed_out_by_the_organiser_and_can_come_back(tell):
    @tell
    async def story(world):
        hall = Hall(world, "double", ["Bob", "Cy"])
        bob, cy = hall.enter(), hall.enter(auto=None)
        await cy.until(lambda: cy.table and cy.table.asking)
        cy.kill()
        await hall.until(lambda: hall.state.table(1).head)
        cy.auto = "random"
        hall.enter(cy)
        assert (await hall.finish(bob, cy)).acts == ("Table 1: Cy was timed out.",)
        assert hall.state.table(2).head


def test_nobody_is_timed_out_or_called_during_a_pause(tell):
    @tell
    async def story(world):
        hall = Hall(world, "round-robin", ["Bob", "Cy", "X=random", "Y=random"])
        bob, cy = hall.enter(), hall.enter(auto=None)
        await cy.until(lambda: cy.table and cy.table.asking)
        hall.order("pause")
        cy.kill()
        await trio.sleep(2000)
        assert (len(hall.state.field.stages), len(hall.state.unfinished)) == (1, 1)
        hall.order("resume")
        cy.auto = "random"
        await trio.sleep(60)
        hall.enter(cy)
        assert (await hall.finish(bob, cy)).acts == ("The event was paused.", "The event went on.")


def test_the_time_limit_calls_the_last_round(tell):
    @tell
    async def story(world):
        shape = {"settings": {"rounds": "50"}, "clocks": Clocks(40, 0, 60), "time_limit": 100}
        hall = Hall(world, "swiss", ["Bob", "X=random"], **shape)
        bob = hall.enter(auto=None)
        assert (await hall.finish(bob)).acts == ("Table 1: the last round was called.",)
        assert bob.verdict().rounds == 3


def test_disqualifying_a_player_ends_their_game(tell):
    @tell
    async def story(world):
        hall = Hall(world, "double", ["Bob", "X=random", "Y=random", "Z=random"])
        bob = hall.enter(auto=None)
        await bob.until(lambda: bob.table and bob.table.asking)
        hall.order("disqualify bob: for rudeness")
        told = await hall.finish(bob)
        assert (told.rows[-1].name, told.rows[-1].note) == ("Bob", "disqualified")
        assert sum(0 in bout.entrants for bout in hall.state.field.tables) == 1


def test_a_new_key_waits_for_the_organiser_and_only_between_games(tell):
    @tell
    async def story(world):
        hall = Hall(world, "swiss", ["Bob", "X=random"], stages=2)
        bob = hall.enter(auto=None)
        await bob.until(lambda: bob.table and bob.table.asking)
        laptop = hall.enter(name="BOB")
        await hall.until(hall.organiser.reception.strangers)
        with pytest.raises(EventError, match="in a game"):
            hall.order("admit Bob")
        await hall.until(lambda: hall.state.table(1).head)
        bob.kill()
        hall.order("admit Bob")
        [act] = (await hall.finish(laptop)).acts
        assert act == f"Bob has a new key: {laptop.identity.fingerprint}."
        assert [bout.keys[bout.present.index(0)] for bout in hall.state.field.tables] == [
            bob.identity.key,
            laptop.identity.key,
        ]


@pytest.mark.parametrize("first", range(4))
def test_the_organiser_can_be_killed_at_any_instant(tmp_path, first):
    async def story(world):
        hall = Hall(world, "single", ["Bob", "Cy", "X=random"], seeding="draw")
        seen, machine = [], hall.machine

        def count():
            seen.append(machine.process and machine.process.alive)
            if len(seen) == boundary:
                hall.office.save = lambda: None  # What it has not saved by now is lost.
                machine.kill(silently=boundary % 2)

        entrants = [hall.enter() for _ in range(2)]
        await hall.until(lambda: hall.state.closed)
        machine.at_boundary = count
        await trio.sleep(0.01)
        await machine.until(lambda: machine.process is None)
        if machine.outcome is None:
            machine.lose_unsynced_writes()
            await trio.sleep(30)
            hall.open()
        told = await hall.finish(*entrants)
        deeds = [type(minute.deed) for minute in hall.office.event.minutes]
        assert deeds.count(Opened) == deeds.count(Result) == len(hall.state.field.tables)
        assert told.acts == ("The seeds were drawn by the organiser and 2 entrants.",)
        return len(seen) >= boundary

    boundary = 1 + first * 3
    with patch("trio.to_thread.run_sync", at_once):
        while simulate(boundary, tmp_path / str(boundary), story):
            boundary += 13 if boundary < 40 else 97
    assert boundary > 300


def test_a_game_that_falls_out_of_step_is_void_and_its_replay_is_checked(tell):
    @tell
    async def story(world):
        hall = Hall(world, "single", ["Bob", "X=random"])
        bob = hall.enter(auto=None)
        await bob.until(lambda: bob.table and bob.table.asking)
        match = bob.process.peer._match
        link = ENTRIES.decode(match.crew.person.move(Call(1)).body)
        match.crew.outbox.append(match.crew.person.sign(replace(link, summary=bytes(8))))
        match.changed.fire()
        told = await hall.finish(bob)
        assert (told.status, "void" in told.acts[0]) == ("Won by X", True)
        next((world.folder / "export").rglob("*void*")).unlink()
        with pytest.raises(EventError, match="missing"):
            verify_folder(world.folder / "export")
