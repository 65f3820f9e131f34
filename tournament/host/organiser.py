"""The organiser's process: it runs an event from wherever its minutes left off to the end."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Final

import trio

from dragonraid.p2p.crypto.identity import key_hash
from dragonraid.p2p.net.errors import LinkLost
from dragonraid.p2p.net.invite import Invite
from dragonraid.p2p.net.messages import (
    Endpoint,
    EventMessage,
    Join,
    Message,
    Progress,
    Refusal,
    Rejoin,
)
from dragonraid.p2p.net.transport.channel import MAX_GREETING, Channel
from dragonraid.p2p.net.transport.tls import HANDSHAKE_TIME
from dragonraid.p2p.net.updates import Update
from dragonraid.p2p.net.witness import serve_finished
from dragonraid.replays.format import NotAReplay, read_records

from ..messages import Enter, unwrap
from ..minutes import Closed, Seeded, UnsignedSeeding
from ..plan import MIN_ENTRANTS
from ..ratings import Ratings
from ..results import own_events, played_tables
from .check_in import CheckIn
from .minute_writer import MinuteWriter
from .table_runner import TableRunner

_REVEALING_TIME: Final = 30  # Longer than it takes an entrant to notice that a link is dead.
_PARTING_TIME: Final = 20  # Seconds for those who played last to come and see the standings.
_BOT_TABLES: Final = 2  # Tables of bots alone that run at once; more would only slow the people's.
_OTHER_VERSION: Final = "The organiser runs another version of dragonraid; upgrade, and join again."


class Organiser:
    def __init__(self, minute_writer: MinuteWriter, show: Callable[[int, Update], None]) -> None:
        """`show` gets each table's number with its updates, as a spectator would see them."""
        self.minute_writer, self.check_in, self._show = minute_writer, CheckIn(minute_writer), show
        self._table_runners: dict[int, TableRunner] = {}
        self._bot_tables = trio.Semaphore(_BOT_TABLES)
        self._seen_the_end: set[bytes] = set()

    def invite(self, endpoints: Sequence[Endpoint]) -> Invite:
        own = self.minute_writer.secrets
        return Invite.make(key_hash(own.identity.key), own.invite, endpoints)

    async def run(self) -> None:
        """Cancelling it, or a crash, leaves an event that the next run takes up."""
        minute_writer = self.minute_writer
        async with trio.open_nursery() as nursery:
            nursery.start_soon(minute_writer.keep_saving)
            if not minute_writer.event.state.started:
                await self._start()
            while not minute_writer.event.state.ended:
                await self._play_stage()
                await minute_writer.changed.until(lambda: not minute_writer.event.state.paused)
                minute_writer.do(minute_writer.event.state.next_step())
            await minute_writer.changed.until(lambda: minute_writer.settled)
            with trio.move_on_after(_PARTING_TIME):
                await minute_writer.changed.until(self._everyone_has_left)
            nursery.cancel_scope.cancel()

    async def answer(self, channel: Channel) -> None:
        """Serve somebody who has dialled in."""
        with suppress(LinkLost), trio.move_on_after(HANDSHAKE_TIME) as greeting:
            message = await channel.receive(MAX_GREETING)
            greeting.deadline = float("inf")
            await self._serve(channel, message)

    async def _serve(self, channel: Channel, greeting: Message) -> None:
        match greeting:
            case Join():
                await channel.finish(EventMessage(b""))
            case Rejoin(game, progress):
                await self._serve_table(channel, game, progress)
            case EventMessage():
                if (enter := _greeting_in(greeting)) is None:
                    return await channel.finish(Refusal(_OTHER_VERSION))
                try:
                    await self.check_in.serve(channel, enter)
                finally:
                    if self.minute_writer.event.state.ended:
                        self._seen_the_end.add(channel.key)
                        self.minute_writer.changed.fire()
            case _:
                await channel.finish(
                    Refusal("That invite is a tournament's; use 'dragonraid join'.")
                )

    async def _serve_table(self, channel: Channel, game: bytes, progress: Progress) -> None:
        minute_writer = self.minute_writer
        table_runner = next(
            (each for each in self._table_runners.values() if each.table.game == game), None
        )
        if table_runner and table_runner.witness:
            return await table_runner.witness.serve(channel, progress)
        played = (table for _, table in played_tables(minute_writer.event))
        if any(table.game == game and channel.key in table.keys for table in played):
            path = minute_writer.store.home.replay_of(game, minute_writer.secrets.identity.key)
            with suppress(OSError, NotAReplay):
                return await serve_finished(channel, list(read_records(path)))
        await channel.finish(Refusal("That game is not being played here now."))

    async def _start(self) -> None:
        minute_writer, state, check_in = (
            self.minute_writer,
            self.minute_writer.event.state,
            self.check_in,
        )

        def full() -> bool:
            staying = [e for n, e in enumerate(state.entrants) if n not in state.gone]
            enough = state.plan.players and len(staying) >= max(state.plan.players, MIN_ENTRANTS)
            return bool(enough) and not state.paused and all(each.checked_in for each in staying)

        await minute_writer.changed.until(lambda: state.closed or full())
        if not state.closed:
            minute_writer.do(Closed())
        numbers = range(len(state.entrants))
        if state.plan.seeding == "draw":
            with trio.move_on_after(_REVEALING_TIME):
                await minute_writer.changed.until(
                    lambda: all(
                        n in check_in.reveals for n in numbers if state.entrants[n].commitment
                    )
                )
        ratings: tuple[int, ...] = ()
        if state.plan.seeding == "rating":
            rated = await trio.to_thread.run_sync(self._ratings)
            ratings = tuple(map(rated.of, state.entrants))
        started = Seeded(
            minute_writer.secrets.draw, tuple(map(check_in.reveals.get, numbers)), ratings
        )
        if minute_writer.event.founded.version == 1:
            minute_writer.do(UnsignedSeeding(started.value, started.values, ratings))
        else:
            minute_writer.do(started)

    def _ratings(self) -> Ratings:
        return Ratings(
            own_events(self.minute_writer.store), self.minute_writer.event.plan.terms.game
        )

    async def _play_stage(self) -> None:
        minute_writer = self.minute_writer
        self._table_runners = {
            table.number: TableRunner(minute_writer, self.check_in, table.number, self._show)
            for table in minute_writer.event.state.unfinished
        }
        with_people = any(table_runner.persons for table_runner in self._table_runners.values())

        async def play(table_runner: TableRunner) -> None:
            async with nullcontext() if table_runner.persons else self._bot_tables:
                await table_runner.run()

        async with trio.open_nursery() as nursery:
            for table_runner in self._table_runners.values():
                nursery.start_soon(play, table_runner)
        await trio.sleep(minute_writer.event.plan.interval if with_people else 0)

    def _everyone_has_left(self) -> bool:
        state = self.minute_writer.event.state
        lately = {
            e for table in state.contest.tables[-1:] for e in table.present if e not in state.gone
        }
        expected = {state.entrants[e].key for e in lately if not state.entrants[e].level}
        return expected <= self._seen_the_end and not self.check_in.clients


def _greeting_in(parcel: EventMessage) -> Enter | None:
    with suppress(LinkLost):
        if isinstance(message := unwrap(parcel), Enter):
            return message
    return None
