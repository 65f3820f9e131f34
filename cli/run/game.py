"""A person's time at a table: a peer, its network and a screen, run together."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import trio

from dragonraid.engine.errors import BotError
from dragonraid.engine.own_bots import OwnBots, read_level
from dragonraid.engine.registry import MAIN_GAME, find_game
from dragonraid.p2p import Grade, fingerprint
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.net.awake import AwakeClock
from dragonraid.p2p.net.invite import Invite
from dragonraid.p2p.net.messages import LobbyPlayer
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.transport.addresses import ListenAddress
from dragonraid.p2p.net.transport.tcp import TcpNetwork
from dragonraid.p2p.net.updates import LobbyUpdate, Notice, Outcome, TableUpdate, Update
from dragonraid.p2p.protocol.entries import CharterPlayer
from dragonraid.replays.store.home import Home
from dragonraid.replays.store.names import Acquaintances

from ..model.frontend import Frontend
from ..model.outcomes import caveats, short_id, winners
from ..model.table import Send
from ..plain.frontend import PlainFrontend
from ..plain.keyboard import Keyboard
from ..plain.scripted import JsonFrontend
from ..system.failures import explain
from ..system.output import Failure, emit, say
from ..system.signals import first_of, until_signalled
from ..system.streams import on_terminal
from .names import player_name
from .own_bots import load_bots, naming_again

if TYPE_CHECKING:
    from .entrant import EntrantRunner


@dataclass(frozen=True, slots=True)
class PlayerOptions:
    """Who plays, and through what screen."""

    name: str
    auto: str | None = None
    plain: bool = False
    as_json: bool = False
    own_bots: OwnBots = field(default_factory=dict)

    @classmethod
    def make(
        cls,
        name: str | None,
        auto: str | None = None,
        plain: bool = False,
        as_json: bool = False,
        bots: Sequence[str] = (),
    ) -> PlayerOptions:
        """`auto` and `bots` must come from the command line, since they may be imported."""
        own = load_bots([auto, *bots])
        if auto is not None:
            read_level(auto, find_game(MAIN_GAME), own)  # Refuse a wrong level before joining.
        return cls(player_name(name), auto, plain, as_json, own)

    def frontend(self, *, watching: bool = False) -> Frontend:
        interactive = on_terminal() and not self.as_json
        if interactive and not self.plain:
            from ..fullscreen.frontend import FullscreenFrontend

            return FullscreenFrontend(unattended=watching or self.auto is not None)
        typing = self.auto is None and (interactive or not watching)
        keyboard = Keyboard(interactive=interactive) if typing else None
        return JsonFrontend(keyboard) if self.as_json else PlainFrontend(keyboard)


async def beside(frontend: Frontend, send: Send, task: Callable[[], Awaitable[None]]) -> None:
    await until_signalled(lambda: first_of(lambda: frontend.run(send), task))


class GameRunner:
    def __init__(
        self, seat: PlayerOptions, *, rematch: bool = True, watching: bool = False
    ) -> None:
        self._seat, self._watching = seat, watching
        self._rematch = rematch and seat.auto is None
        self._home = Home()
        self.identity = Identity.generate() if watching else self._home.identity(seat.name)
        self.network = TcpNetwork(self.identity)
        self.listen_address: ListenAddress | None = None
        self._reported: Outcome | None = None
        self._frontend = seat.frontend(watching=watching)
        self._entrant_runner: EntrantRunner | None = None
        self._acquaintances: Acquaintances | None = None
        self._met = {self.identity.key}
        self._peer = Peer(
            self.identity, seat.name, self.network, self._home, self._show, seat.auto, seat.own_bots
        )
        self._table: TableUpdate | None = None
        self._history_shown = False
        """The game that is being taken up again has just been on this screen."""

    def run(
        self,
        listen_address: ListenAddress | None,
        game: Callable[[Peer], Awaitable[Outcome | None]],
    ) -> None:
        """Play games until the person stops. Raises `Failure` if the last one has no result."""
        self._acquaintances = (
            Acquaintances(self._home) if listen_address or self._watching else None
        )
        try:
            trio.run(self._main, listen_address, game, clock=AwakeClock())
        except* BotError as errors:
            failure = explain(errors)
            saved = f"The game is saved{self._way_back()}."
            raise Failure(f"{failure.message} {saved}", 1, failure.trace) from None
        outcome = self._peer.last_outcome
        if self._entrant_runner:
            self._entrant_runner.check_end()
            return
        if outcome is None:
            raise Failure("You left before the game began.", 1)
        self._report(outcome)
        if outcome.result is None:
            why = outcome.why_unfinished.rstrip(".") or "You left before the end"
            raise Failure(f"{why}, so the game is unfinished{self._way_back()}.", 1)

    def _way_back(self) -> str:
        outcome, table = self._peer.last_outcome, self._table
        if self._watching or not (outcome and table) or outcome.ending:
            return ""
        ours = (each.level for each in table.charter.players if each.runner == table.player)
        command = f"dragonraid resume {short_id(outcome)}{naming_again(ours)}"
        if outcome.claimable:
            return (
                f"; '{command}' takes it up again when the others are back, and "
                f"'{command} --claim' times them out on your word alone"
            )
        return f"; '{command}' takes it up again"

    async def attend(self, peer: Peer, invite: Invite) -> None:
        from .entrant import EntrantRunner

        self._entrant_runner = EntrantRunner(peer, self.network, self._home, invite, self._frontend)
        report = self._report if isinstance(self._frontend, PlainFrontend) else lambda outcome: None
        await self._entrant_runner.run(report, as_json=self._seat.as_json)

    async def _main(
        self,
        listen_address: ListenAddress | None,
        game: Callable[[Peer], Awaitable[Outcome | None]],
    ) -> None:
        peer, frontend = self._peer, self._frontend

        async def games() -> None:
            outcome = await game(peer)
            while outcome:
                if isinstance(frontend, PlainFrontend):
                    self._report(outcome)
                rematch = self._rematch and bool(outcome.result)
                if not await frontend.conclude(outcome, rematch=rematch):
                    return
                outcome = await (self._claim() if outcome.claimable else game(peer))

        async def listening() -> None:
            async with trio.open_nursery() as nursery:
                if listen_address is not None:
                    self.listen_address = await nursery.start(
                        self.network.listen, listen_address, peer.answer, frontend.show
                    )
                await games()
                nursery.cancel_scope.cancel()

        await beside(
            frontend, lambda command: (self._entrant_runner or peer).submit(command), listening
        )

    async def _claim(self) -> Outcome:
        self._frontend.show(
            Notice("The others get a last chance to return before your claim counts.")
        )
        self._history_shown = True
        return await self._peer.claim()

    def _show(self, update: Update) -> None:
        """With a warning the first time that a familiar name comes with a new key."""
        if self._history_shown and isinstance(update, TableUpdate):
            update, self._history_shown = replace(update, news=()), False
        self._frontend.show(update)
        persons: list[LobbyPlayer | CharterPlayer] = []
        if isinstance(update, LobbyUpdate):
            persons += (chair for chair in update.seated + update.knocking if not chair.level)
        elif isinstance(update, TableUpdate):
            self._table = update
            persons += (player for player in update.charter.players if player.runner is None)
        for person in (each for each in persons if each.key not in self._met):
            self._met.add(person.key)
            if self._acquaintances and self._acquaintances.is_suspect(person.name, person.key):
                warning = f"Warning: you have met {person.name} only with another key"
                self._frontend.show(Notice(f"{warning}; this one is {fingerprint(person.key)}."))

    def _report(self, outcome: Outcome) -> None:
        if outcome is self._reported or outcome.result is None:
            return
        self._reported = outcome
        if self._seat.as_json:
            emit(
                "result",
                names=outcome.names,
                places=outcome.result.places,
                scores=outcome.result.scores,
                rounds=outcome.rounds,
                head=outcome.head.hex(),
                replay=outcome.replay,
                ending=outcome.ending,
                grade=outcome.grade,
                unconfirmed=outcome.grade is Grade.CLAIMED,
                witnesses=outcome.witnesses,
            )
        else:
            say(f"{winners(outcome)}. The replay is {outcome.replay}")
            for sentence in caveats(outcome):
                say(sentence)
            say(f"Check that it was fair with: dragonraid verify {short_id(outcome)}")
            more = "" if self._watching else ", and 'disclose' lets others see your cards"
            say(f"'replay' with that id shows it again{more}.")
