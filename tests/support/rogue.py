"""An organiser who signs whatever it likes, and one entrant, Bob, who runs the real code.

cd tests && uv run python -m support.rogue FIRST_SEED COUNT
"""

import sys
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import trio

from dragonraid.p2p.crypto.identity import is_signed, key_hash
from dragonraid.p2p.net.errors import LinkLost, PeerError
from dragonraid.p2p.net.messages import Refusal, Rejoin
from dragonraid.p2p.net.reconnect import RETRY
from dragonraid.p2p.net.updates import Notice
from dragonraid.p2p.net.witness import serve_finished
from dragonraid.p2p.protocol.entries import unsigned
from dragonraid.p2p.protocol.table import game_id
from dragonraid.tournament import Event, EventError, messages
from dragonraid.tournament import minutes as m
from dragonraid.tournament.draw import commit, value_message
from dragonraid.tournament.entrant_client import EntrantClient
from dragonraid.tournament.event import head_of, sign
from dragonraid.tournament.messages import unwrap, wrap
from dragonraid.tournament.results import proved_by
from support.circle import identity
from support.events import SECRETS, circle_at, founded
from support.simulated_event import at_once
from support.world import simulate

BOB, CY = identity(1), identity(2)


class Rogue:
    """Bob is entrant 0. The organiser holds the key of Cy, who is entrant 1."""

    def __init__(self, world, version=m.VERSION, **shape):
        self.world, self.host, self.bob = world, world.add(), world.add()
        self.host.identity, self.host.pin = SECRETS.identity, key_hash(SECRETS.identity.key)
        world.invite = replace(world.invite, pin=self.host.pin)
        self.founding = founded("swiss", version, game="toy", stages=3, **shape)
        self.found()
        self.heard, self.notices = [], []
        """Bob's messages, each with the minutes that he was being shown; and what he was told."""
        self.offer = None
        """Makes a charter for Bob to sign, given his nonce."""
        self.signed, self.games, self.played = [], {}, []
        """The charters that Bob signed; each game by its id; and the ids of those he played."""
        self.served = {}
        """The records that Bob is given when he asks for a game, if they are not the true ones."""
        self.kept = None
        """How many of a game's records reach Bob as he plays it, if not all."""
        self.entrant_client = self.failure = None
        self.host.start(self._host)

    def found(self, date=0):
        self.records = [sign(SECRETS.identity, b"", date, self.founding)]
        self.do(m.Entered("Bob", key=BOB.key), m.Entered("Cy", key=CY.key))

    @property
    def event(self):
        return Event.read(self.records)

    def do(self, *actions, date=0):
        """Whether the rules allow them or not."""
        for action in actions:
            self.records.append(sign(SECRETS.identity, head_of(self.records[-1]), date, action))

    def messages(self, kind):
        return [message for message, _ in self.heard if isinstance(message, kind)]

    async def show(self, *actions, restart=False):
        """Let Bob see the minutes as they now are, and start him again if he has stopped."""
        self.do(*actions)
        if restart:
            self.bob.kill()
        await trio.sleep(1)
        for end in list(self.host.process.ends):
            end.cut()
        if self.bob.process is None:
            self.bob.start(self._attend)
        await trio.sleep(4 * RETRY + 5)

    def check_in(self):
        own = self.messages(messages.Commit)[-1]
        if self.founding.version == 1:
            return m.UnsignedCheckIn(0, BOB.key, own.commitment)
        return m.CheckedIn(0, BOB.key, own.commitment, own.signature)

    def start(self, part=None):
        parts = (part, *[None] * (len(self.event.state.entrants) - 1))
        started = m.Seeded(SECRETS.draw, parts, ())
        if self.founding.version == 1:
            return m.UnsignedSeeding(started.value, started.values, ())
        return started

    async def begin(self):
        """Go honestly to the first table, in an event with no draw."""
        await self.show()
        self.do(self.check_in(), m.Closed())
        self.do(self.start())
        self.do(self.event.state.next_step())

    async def propose(self, event=None, change=lambda charter: charter):
        """Offer the charter of Bob's table. Returns the game's id, if he signs it."""
        event, before = event or self.event, len(self.signed)
        table = event.state.table_of(0)
        self.offer = lambda nonce: change(event.charter(table, [nonce] * len(table.present), 0))
        await self.show()
        self.offer = None
        return game_id(unsigned(self.signed[-1])) if len(self.signed) > before else None

    async def play(self):
        """Seat Bob honestly, and return the true result, which is not yet in the minutes."""
        game, table = await self.propose(), self.event.state.table_of(0).number
        await self.show(m.Opened(table, game))
        return self.true_result(table)

    def game(self, game):
        if game not in self.games:
            charter = next(each for each in self.signed if game_id(unsigned(each)) == game)
            self.games[game] = circle_at(charter, [BOB, CY], level="random").finish()
        return self.games[game]

    def true_result(self, number):
        event = self.event
        table = event.state.table(number)
        return proved_by(self.game(table.game).verdict(), event, table)

    async def _host(self, peer):
        self.host.process.peer = self
        await trio.sleep_forever()

    async def answer(self, channel):
        with suppress(LinkLost):
            if isinstance(greeting := await channel.receive(), Rejoin):
                records = self.served.get(greeting.game, self.game(greeting.game).records)
                if not records:
                    return await channel.finish(Refusal("No."))
                return await serve_finished(channel, records)
            enter, records = unwrap(greeting), list(self.records)
            charter = self.offer and self.offer(enter.nonce)
            proposal = charter and unsigned(charter)

            async def speak():
                for record in (records[0], *records[enter.minutes :]):
                    await channel.send(wrap(messages.Minuted(record)))
                await channel.send(wrap(messages.UpToDate(head_of(records[-1]), proposal)))
                await trio.sleep_forever()

            async def listen():
                while True:
                    self.heard.append((message := unwrap(await channel.receive()), records))
                    if isinstance(message, messages.Sign):
                        assert is_signed(BOB.key, proposal.message(b""), message.signature)
                        self.signed.append(charter)

            await channel.converse(speak, listen)

    async def _attend(self, peer):
        def show(news):
            if isinstance(news, Notice):
                self.notices.append(news.text)

        home, self.failure = self.bob.home, None
        self.entrant_client = EntrantClient(
            BOB, "Bob", self.bob.process, home, self.world.invite, show
        )
        try:
            return await self.entrant_client.run(self._sit)
        except (PeerError, EventError) as error:
            self.failure = str(error)

    async def _sit(self, seat_secret):
        """The games are played elsewhere, since only the minutes are hostile here."""
        self.played.append(seat_secret.game)
        with closing(self.bob.home.open(seat_secret.game, BOB.key)) as journal:
            journal.replace(self.game(seat_secret.game).records[: self.kept])
            if self.kept is None:
                journal.finish()


def swapped(result):
    """The same table with another winner."""
    return replace(result, places=(1, 2) if result.places != (1, 2) else (2, 1))


class Search:
    """It runs an event, and now and then rewinds, forks, replays or falsifies its minutes."""

    def __init__(self, world, seed, hostility):
        self.random, self.hostility = Random(seed), hostility
        version = self.random.choice([1, 2, 2])
        self.rogue = Rogue(world, version, seeding="draw")
        self.branches, self.cheats = [], Counter()

    async def run(self):
        rogue = self.rogue
        await rogue.show()
        for _ in range(24):
            if self.random.random() < self.hostility:
                cheat = self.random.choice([self._rewind, self._reopen, self._lie, self._return])
                self.cheats[cheat.__name__.strip("_")] += 1
                cheat()
            await self._go_on()
            await rogue.show(restart=self.random.random() < 0.3)
            self._check()
            if self._event() and self._event().state.ended:
                break
        if not self.cheats:
            assert rogue.bob.outcome.state.ended, "Bob did not follow an honest event"
            assert not rogue.messages(messages.Object), "Bob objected to an honest event"
        return self

    def _event(self):
        with suppress(EventError):
            return self.rogue.event
        return None

    def _rewind(self):
        """Go back a few minutes, and differ by a pause or a date."""
        rogue, random = self.rogue, self.random
        self.branches.append(rogue.records)
        if (length := len(rogue.records) - random.randint(1, 5)) < 3:
            return rogue.found(date=random.randrange(2))
        rogue.records = rogue.records[:length]
        if event := self._event():
            rogue.do(m.Paused(not event.state.paused), date=random.randrange(1000))

    def _reopen(self):
        """Go back to the open list, which is then closed with another date."""
        rogue = self.rogue
        self.branches.append(rogue.records)
        rogue.records = rogue.records[:3]
        rogue.do(rogue.check_in(), date=self.random.randrange(2))

    def _return(self):
        self.branches.append(self.rogue.records)
        self.rogue.records = list(self.random.choice(self.branches))

    def _lie(self):
        """About Bob's table; or, if he has none just now, by leaving out his part of the draw."""
        rogue, event = self.rogue, self._event()
        if event and event.drawing:
            rogue.do(rogue.start(None))
        elif event and (table := event.state.table_of(0)):
            lies = [m.Absent(table.number, (0,)), m.Voided(table.number, 1)]
            lies += (m.Opened(table.number, game_id(unsigned(each))) for each in rogue.signed)
            with suppress(EventError, StopIteration):
                lies += [swapped(rogue.true_result(table.number))] * 3
            rogue.do(self.random.choice(lies))

    async def _go_on(self):
        """Take the step that an honest organiser would take on this branch."""
        rogue = self.rogue
        while not (event := self._event()):
            rogue.records = rogue.records[:-1]
        state, table = event.state, event.state.table_of(0)
        if state.ended:
            return
        if not state.closed:
            action = m.Closed() if state.entrants[0].checked_in else rogue.check_in()
        elif not state.started:
            reveals = rogue.messages(messages.Reveal)
            action = rogue.start(reveals[-1].part if reveals else None)
        elif not table:
            action = state.next_step()
        elif not table.game:
            game = await rogue.propose()
            action = m.Opened(table.number, game) if game else m.Absent(table.number, (0,))
        else:
            try:
                action = rogue.true_result(table.number)
            except EventError:
                action = m.Voided(table.number, 1)
        rogue.do(action)

    def _check(self):
        rogue, lists, tables = self.rogue, set(), {}
        for message, records in rogue.heard:
            if isinstance(message, messages.Reveal):
                event, (value, signature) = (
                    Event.read(records),
                    (message.part.value, message.part.signature),
                )
                assert is_signed(BOB.key, value_message(event.closing, value), signature)
                assert event.state.entrants[0].commitment == commit(value), "revealed too soon"
                lists.add(event.closing)
        assert len(lists) <= 1, "Bob revealed for two lists"
        for game in rogue.played:
            table = int(rogue.game(game).table.charter.terms.context.split()[2])
            assert tables.setdefault(table, game) == game, "Bob played one table twice"
        if rogue.failure is None and (event := rogue.entrant_client.event):
            for table, game in tables.items():
                assert self._stands(event, table, game), "Bob follows minutes that belie his game"

    def _stands(self, event, table, game):
        tables = event.state.contest.tables[table - 1 : table]
        if not tables or tables[0].game != game:
            return False
        truth = proved_by(self.rogue.game(game).verdict(), event, tables[0])
        return tables[0].places is None or truth in (each.action for each in event.minutes)


def search(seed, hostility=0.2):
    with TemporaryDirectory() as folder, patch("trio.to_thread.run_sync", at_once):
        return simulate(seed, Path(folder), lambda world: Search(world, seed, hostility).run())


def main(first, count):
    tally = Counter()
    for seed in range(first, first + count):
        try:
            found = search(seed)
        except Exception as error:
            print(f"seed {seed} FAILED: {error!r}", flush=True)
            tally["failed"] += 1
        else:
            tally += found.cheats
            tally["games played"] += len(set(found.rogue.played))
            tally["objections"] += len(found.rogue.messages(messages.Object))
    print(*(f"{number:>7} {what}" for what, number in sorted(tally.items())), sep="\n")
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
