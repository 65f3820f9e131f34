"""A circle plays a game of the protocol with no network, and any player can be made to lie."""

from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from random import Random

from dragonraid.engine.bots import make_bot
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Charter, Table
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.net.local_players import keyring_seed
from dragonraid.p2p.net.log import Log
from dragonraid.p2p.net.storage import SeatSecret
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import (
    ENTRIES,
    PROTOCOL,
    CharterPlayer,
    Clocks,
    Countersign,
    LastRound,
    unsigned,
)
from dragonraid.p2p.protocol.player import Player
from dragonraid.replays import verify
from dragonraid.replays.format import REPLAY
from dragonraid.replays.framing import END, frame
from support.toy import Call

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", *(f"P{number}" for number in range(7, 17))]


def log_of(records):
    log = Log(records[0])
    for record in records[1:]:
        log.admit(record)
    return log


def identity(number):
    return Identity.from_seed(bytes([number]) * 32)


def charter(players, settings, game="dragon-raid", names=NAMES, date=0, protocol=PROTOCOL, **terms):
    """Make a charter that nobody has signed yet."""
    terms = replace(make_terms(find_game(game), players, settings, Clocks()), **terms)
    entrants = (CharterPlayer(identity(n).key, names[n], bytes(16)) for n in range(players))
    return Charter(protocol, terms, tuple(entrants), date)


def signed_by_all(entry, identities=()):
    record = unsigned(entry)
    for number in range(len(entry.players) + bool(entry.terms.witness)):
        record = record.signed(identities[number] if identities else identity(number), number, b"")
    return record


def replay_of(records, *, closed=True):
    return REPLAY.header + b"".join(frame(each.encode()) for each in records) + END * closed


def act_of(record):
    return ENTRIES.decode(record.body).act


class Circle:
    def __init__(
        self, players=2, settings=None, *, seed=0, level="basic", first=None, identities=(), **terms
    ):
        first = first or charter(
            players, {"rounds": "1"} if settings is None else settings, **terms
        )
        self._seed = seed
        self.records = [signed_by_all(first, identities)]
        identities = identities or list(map(identity, range(len(first.players))))
        self.table = Table(self.records[0])
        self.players = [
            Player(self.table, own, keyring_seed(self.seed(number), own.key))
            for number, own in enumerate(identities)
        ]
        self.news = []
        self._bot = make_bot(level, self.table.game, Random(seed))

    def seed(self, player):
        return sha256(f"{self._seed}/{player}".encode()).digest()

    def save(self, home, player=None):
        """Save the game as that player would, with their key and seat, or as a spectator."""
        own = identity(99 if player is None else player)
        with closing(home.open(self.table.id, own.key)) as journal:
            if player is not None:
                name = self.table.charter.players[player].name
                home.keep_identity(name, own)
                journal.note(SeatSecret(self.table.id, name, self.seed(player), "", None))
            for record in self.records:
                journal.append(record, False)
            if self.table.ending:
                journal.finish()
        return home.replay_of(self.table.id, own.key)

    def log(self, record):
        """Log a record as a peer does, so a record that proves a foul is logged as that foul."""
        logged, news = self.table.admit(record)
        self.records.append(logged)
        self.news += news

    def due(self):
        """The chain that holds the game up, and the first player who owes it an entry."""
        chain = next(filter(self.table.owing, self.table.chains))
        return chain, self.players[self.table.awaited[0]]

    def honest(self):
        chain, player = self.due()
        return player.act(chain) or player.move(self._bot.choose(player.view()))

    def until(self, kind, *, skip=0, where=lambda act: True):
        """Play until such an act is next, and return it unlogged with its chain and player."""
        while True:
            record = self.honest()
            act = act_of(record)
            if isinstance(act, kind) and where(act) and (skip := skip - 1) < 0:
                return act, *self.due()
            self.log(record)

    def call_last_round(self):
        witness = len(self.players)
        call = unsigned(LastRound(self.table.head))
        self.log(call.signed(identity(witness), witness, self.table.id))

    def steps(self):
        while not self.table.ending:
            self.log(self.honest())
            yield

    def finish(self):
        for _ in self.steps():
            pass
        for player in self.players if self.table.result else ():
            self.log(player.remark(Countersign(self.table.head)))
        return self

    def verdict(self):
        return verify(BytesIO(replay_of(self.records)))


def ann_calls(*numbers):
    """A toy game with a round for each call. The higher is always the better, and Bob calls 8."""
    circle, calls = (
        Circle(2, {"rounds": str(len(numbers))}, game="toy", level="random"),
        iter(numbers),
    )
    ann = circle.players[0]
    circle._bot.choose = lambda view: Call(next(calls) if ann.deciding else 8)
    return circle.finish()
