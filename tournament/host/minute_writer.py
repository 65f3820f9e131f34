"""The organiser's hand on an event: its secrets, and the writing of its minutes."""

import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

import trio

from dragonraid.engine.own_bots import NO_BOTS, OwnBots
from dragonraid.p2p.crypto.hashing import RandomStream
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.net.invite import SECRET_BYTES
from dragonraid.p2p.net.local_players import bot_identity
from dragonraid.p2p.net.transport.channel import Signal

from ..draw import commit
from ..errors import EventError
from ..event import Event, sign
from ..minutes import MAX_TITLE, VERSION, Entered, EventAction, Founded
from ..plan import Plan
from ..state import EventState
from .store import Store


class OrganiserSecrets:
    """The event has a key of its own, so that its organiser can also play under theirs."""

    def __init__(self, seed: bytes) -> None:
        def derive(label: str) -> bytes:
            return RandomStream(seed).fork(label).below(2**256).to_bytes(32)

        self.identity = Identity.from_seed(derive("organiser"))
        self.bots, self.draw = derive("bots"), derive("draw")
        self.invite = derive("invite")[:SECRET_BYTES]

    def add_minute(self, event: Event, action: EventAction) -> None:
        """Raises `EventError`, and then changes nothing."""
        if isinstance(action, Entered) and action.level:
            action = replace(action, key=bot_identity(self.bots, len(event.state.entrants)).key)
        event.accept(sign(self.identity, event.head, int(time.time()), action))


def create_event(store: Store, name: str, plan: Plan, roster: Iterable[Entered] = ()) -> Event:
    """Raises `EventError`, and then stores nothing."""
    name = " ".join(name.encode(errors="replace").decode().split())
    if not 1 <= len(name) <= MAX_TITLE:
        raise EventError(f"An event's name must have 1 to {MAX_TITLE} characters.")
    own = OrganiserSecrets(seed := secrets.token_bytes(32))
    founded = Founded(VERSION, name, own.identity.key, commit(own.draw), plan)
    event = Event(sign(own.identity, b"", int(time.time()), founded))
    for entered in roster:
        own.add_minute(event, entered)
    store.create(event, seed)
    return event


def more_bots(taken: Iterable[str], level: str) -> Iterator[Entered]:
    names = {name.casefold() for name in taken}
    return (Entered(f"Bot {n}", level=level) for n in count(1) if f"bot {n}" not in names)


class MinuteWriter:
    """Nobody hears of a minute before it is on disk, so a crash takes nothing back."""

    def __init__(self, store: Store, name: str, own: OwnBots = NO_BOTS) -> None:
        self.own_bots = own
        self.store, self.event = store, store.load(name)
        self.secrets = OrganiserSecrets(store.seed(name))
        self.saved = len(self.event.records)
        self.changed = Signal()
        self.notices: list[str] = []
        """What the organiser should know that the minutes do not say."""

    def tell(self, notice: str) -> None:
        """Once, however often it is said."""
        if notice not in self.notices:
            self.notices.append(notice)
            self.changed.fire()

    def do(self, action: EventAction) -> None:
        """Raises `EventError`, and then changes nothing."""
        self.secrets.add_minute(self.event, action)
        self.changed.fire()

    @property
    def state(self) -> EventState:
        return self.event.state

    @property
    def all_saved(self) -> bool:
        return self.saved == len(self.event.records)

    def save(self) -> None:
        records = self.event.records[self.saved :]
        self.store.append(self.event.name, self.saved, records)
        self.saved += len(records)

    async def keep_saving(self) -> None:
        """The one task that writes to the store. Cancelling it saves what is left."""
        try:
            while True:
                await self.changed.until(lambda: not self.all_saved)
                await trio.to_thread.run_sync(self.save)
                self.changed.fire()
        except trio.Cancelled:
            self.save()
            raise
