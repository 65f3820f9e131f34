"""A game of the protocol in one thread, with no network, in which any player can be made to lie."""

from dataclasses import replace
from io import BytesIO
from random import Random

from dragonraid.engine import find_game, make_bot
from dragonraid.p2p import Charter, Table
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import (
    ENTRIES,
    PROTOCOL,
    Clocks,
    Countersign,
    Entrant,
    LastRound,
    unsigned,
)
from dragonraid.p2p.protocol.player import Player
from dragonraid.replays import verify
from dragonraid.replays.format import END, REPLAY, frame

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", *(f"P{number}" for number in range(7, 17))]


def identity(number):
    return Identity.from_seed(bytes([number]) * 32)


def charter(players, settings, game="dragon-raid", **terms):
    """Unsigned."""
    terms = replace(make_terms(find_game(game), players, settings, Clocks()), **terms)
    entrants = (Entrant(identity(n).key, NAMES[n], bytes(16)) for n in range(players))
    return Charter(PROTOCOL, terms, tuple(entrants), 0)


def signed_by_all(entry):
    record = unsigned(entry)
    for number in range(len(entry.players) + bool(entry.terms.witness)):
        record = record.signed(identity(number), number, b"")
    return record


def replay_of(records, *, closed=True):
    return REPLAY.header + b"".join(frame(each.encode()) for each in records) + END * closed


def act_of(record):
    return ENTRIES.decode(record.body).act


class Circle:
    def __init__(self, players=2, settings=None, *, seed=0, level="basic", first=None, **terms):
        first = first or charter(
            players, {"rounds": "1"} if settings is None else settings, **terms
        )
        self.records = [signed_by_all(first)]
        self.table = Table(self.records[0])
        self.players = [
            Player(self.table, identity(number), f"{seed}/{number}".encode())
            for number in range(len(first.players))
        ]
        self.news = []
        self._bot = make_bot(level, self.table.dealer.game, Random(seed))

    def log(self, record):
        """As a peer does: a record that proves a foul is logged as that foul."""
        logged, news = self.table.admit(record)
        self.records.append(logged)
        self.news += news

    def due(self):
        """The chain that holds the game up, and the first player who owes it an entry."""
        chain = next(chain for chain in self.table.chains if chain.owing)
        return chain, self.players[chain.owing[0]]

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
