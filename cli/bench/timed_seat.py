"""A seat at a real table, which notes when it is shown things."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import monotonic
from typing import Final

import trio

from dragonraid.engine.bots import make_bot
from dragonraid.engine.events import GameEvent, Tone
from dragonraid.engine.games.dragon_raid.view import RaidView
from dragonraid.engine.registry import find_game
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.transport.tcp import TcpNetwork
from dragonraid.p2p.net.updates import LobbyUpdate, Play, TableUpdate, TakeSeat, Update
from dragonraid.replays.store.home import Home

GAME: Final = find_game("dragon-raid")
_GLANCE: Final = 1.5  # A person looks at a new hand for this many seconds.


@dataclass(frozen=True, slots=True)
class Timeline:
    """When one seat did and saw things, by the monotonic clock that all processes share."""

    hops: int
    """The number of network hops between this seat and the host."""
    played: dict[bytes, float] = field(default_factory=dict)
    """When it made each of its moves, by the head of the log that the move follows."""
    passed: dict[bytes, float] = field(default_factory=dict)
    """When it was shown the entry that follows each head."""
    tallies: list[float] = field(default_factory=list)
    hands: list[float] = field(default_factory=list)


class TimedSeat:
    """It plays the first round as `basic` does, and only default moves in the others."""

    def __init__(self, number: int, folder: Path, nursery: trio.Nursery) -> None:
        self.identity, name = Identity.generate(), f"Seat {number + 1}"
        self.network = TcpNetwork(self.identity)
        self.peer = Peer(self.identity, name, self.network, Home(folder / name), self.show)
        self.timeline = Timeline(hops=min(number, 1))
        self.updates: list[TableUpdate] = []
        self._nursery, self._bot = nursery, make_bot("basic", GAME, Random(number))
        self._answered = b""

    def show(self, update: Update) -> None:
        if isinstance(update, LobbyUpdate) and update.unsure:
            self.peer.submit(TakeSeat())
        elif isinstance(update, TableUpdate):
            self._note(update, monotonic())
            self.updates.append(update)
            if update.asking and update.head != self._answered:
                self._answered = update.head
                self._nursery.start_soon(self._move, update)

    def _note(self, update: TableUpdate, now: float) -> None:
        timeline, view = self.timeline, update.view
        if self.updates and self.updates[-1].head != update.head:
            timeline.passed[self.updates[-1].head] = now
        if any(isinstance(each, GameEvent) and each.tone is Tone.RECAP for each in update.news):
            timeline.tallies.append(now)
        if isinstance(view, RaidView) and view.seat is not None:
            hand = view.seats[view.seat].hand
            if view.round > len(timeline.hands) and hand and all(card.face for card in hand):
                timeline.hands.append(now)

    async def _move(self, update: TableUpdate) -> None:
        view = update.view
        assert view is not None
        assert view.default is not None
        await trio.sleep(max(0, self.timeline.hands[-1] + _GLANCE - monotonic()))
        move = self._bot.choose(view) if view.round == 1 else view.default
        self.timeline.played[update.head] = monotonic()
        self.peer.submit(Play(move, update.head))
