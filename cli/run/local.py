"""A game against bots from a given position. It is dealt locally, and leaves no replay."""

from random import Random

import trio

from dragonraid.engine import Decide, Game, Over, SeededDealer, State
from dragonraid.engine.bots import make_bot
from dragonraid.engine.cards import Seat
from dragonraid.engine.events import GameEvent
from dragonraid.p2p import Charter
from dragonraid.p2p.net.updates import Command, Concede, Play, TableUpdate, Timing

from ..model.frontend import Frontend


def local_update(
    charter: Charter, state: State, seat: Seat, serial: int, *, asking: bool
) -> TableUpdate:
    """As a peer would send it, for a game that has no log. It takes the state's events."""
    news = tuple(event for event in state.events or () if isinstance(event, GameEvent))
    state.events = []
    view = state.view(seat)
    return TableUpdate(
        charter,
        seating=state.owners,
        player=state.owners[seat],
        view=view,
        news=news,
        head=serial.to_bytes(4),
        asking=asking,
        awaited=() if view.deciding is None else (state.owners[view.deciding],),
        absent=frozenset(),
        spectators=0,
        adjourning=frozenset(),
        timing=Timing(0, 0, (0,) * len(charter.players)),
        result=state.step if isinstance(state.step, Over) else None,
        recorded=False,
    )


class Practice:
    def __init__(
        self, game: Game, charter: Charter, state: State, seat: Seat, frontend: Frontend
    ) -> None:
        """The charter's players are in seating order, and `state` knows every card."""
        self._charter, self._state, self._seat, self._frontend = charter, state, seat, frontend
        self._bot = make_bot("basic" if "basic" in game.bots else "random", game, Random())
        self._sender, self._commands = trio.open_memory_channel[Play | Concede](100)

    def submit(self, command: Command) -> None:
        if isinstance(command, Play | Concede):
            self._sender.send_nowait(command)

    async def run(self) -> None:
        state, dealer, serial = self._state, SeededDealer(Random()), 0
        own, state.events = state.seats_of(state.owners[self._seat]), []
        while True:
            step, serial = dealer.run(state), serial + 1
            mover = step.seat if isinstance(step, Decide) else None
            seat = mover if mover is not None and mover in own else self._seat
            self._frontend.show(
                local_update(self._charter, state, seat, serial, asking=seat == mover)
            )
            if mover is None:
                return
            if mover not in own:
                state.play(self._bot.choose(state.view(mover)))
                await trio.lowlevel.checkpoint()
            elif isinstance(command := await self._commands.receive(), Concede):
                state.forfeit(own)
            elif command.head == serial.to_bytes(4):
                state.play(command.move)
