"""A person's time at a table: a peer, its network and a screen, run together."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from random import Random
from secrets import token_bytes
from typing import TYPE_CHECKING

import trio

from dragonraid.engine import Game, Material, find_game, make_bot
from dragonraid.p2p.crypto.identity import Identity, key_hash
from dragonraid.p2p.net.addresses import is_loopback, parse_address
from dragonraid.p2p.net.errors import NotATable
from dragonraid.p2p.net.invite import SECRET_BYTES, Invite
from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.storage import Doors
from dragonraid.p2p.net.tcp import TcpNetwork
from dragonraid.p2p.net.updates import Outcome
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import Clocks, Terms
from dragonraid.replays.home import Home

from .desk import Send
from .front import Front
from .identities import player_name
from .keyboard import Keyboard, on_terminal
from .nearby import choose_table
from .output import Failure, emit, say
from .plain import PlainFront
from .scripted import JsonFront
from .signals import first_of, until_signalled
from .tutorial import Tutor

if TYPE_CHECKING:
    from .entering import Evening


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays, and through what screen."""

    name: str
    auto: str | None = None
    plain: bool = False
    as_json: bool = False

    @classmethod
    def make(
        cls, name: str | None, auto: str | None = None, plain: bool = False, as_json: bool = False
    ) -> Seat:
        if auto is not None:
            make_bot(
                auto, find_game("dragon-raid"), Random()
            )  # Refuse a wrong level before joining.
        return cls(player_name(name), auto, plain, as_json)

    def front(self, *, watching: bool = False) -> Front:
        interactive = on_terminal() and not self.as_json
        if interactive and not self.plain:
            from .screen.front import ScreenFront

            return ScreenFront(unattended=watching or self.auto is not None)
        typing = self.auto is None and (interactive or not watching)
        keyboard = Keyboard(interactive=interactive) if typing else None
        return JsonFront(keyboard) if self.as_json else PlainFront(keyboard)


@dataclass(frozen=True, slots=True)
class Tabling:
    """A table to open."""

    game: Game
    players: int
    terms: Terms

    @classmethod
    def make(
        cls,
        name: str,
        players: int | None,
        settings: Mapping[str, str],
        clocks: tuple[int, ...] = (0,),
        material: Material | None = None,
    ) -> Tabling:
        game = find_game(name)
        players = game.usual_players(settings) if players is None else players
        return cls(
            game, players, make_terms(game, players, settings, Clocks(*clocks), str(material or ""))
        )


def read_address(flag: str, text: str) -> tuple[str, int]:
    try:
        return parse_address(text)
    except ValueError as error:
        raise Failure(f"{flag} cannot be {text!r}; {error}.") from None


def read_doors(listen: str | None, relay: str | None, *, internet: bool) -> Doors:
    through = None
    if relay is not None:
        host, port = read_address("--relay", relay)
        if not (host and port):
            raise Failure("--relay needs the relay's host and port, such as relay.example:4001.")
        through = Endpoint(host, port, relay=True)
    return Doors(*read_address("--listen", listen or ":0"), through, internet)


def play(seat: Seat, tabling: Tabling, bot: str) -> None:
    make_bot(bot, tabling.game, Random())
    bots = [bot] * (tabling.players - 1)
    _Sitting(seat).run(None, lambda peer: peer.host(tabling.terms, tabling.players, bots))


def host(seat: Seat, tabling: Tabling, doors: Doors, bot: str = "basic", bots: int = 0) -> None:
    make_bot(bot, tabling.game, Random())
    if bots >= tabling.players:
        raise Failure(f"--bots {bots} leaves you no seat among {tabling.players}; raise --players.")
    sitting, secret, levels = _Sitting(seat), token_bytes(SECRET_BYTES), [bot] * bots

    async def open_table(peer: Peer) -> Outcome:
        invite = Invite.make(key_hash(sitting.identity.key), secret, sitting.network.endpoints)
        again = levels if peer.last_bots is None else peer.last_bots
        return await peer.host(tabling.terms, tabling.players, again, invite, sitting.doors)

    sitting.run(doors, open_table)


def join(seat: Seat, text: str) -> None:
    if text:
        join_table(seat, Invite.parse(text))
    else:
        join_table(seat, choose_table(unattended=seat.auto is not None, as_json=seat.as_json))


def join_table(seat: Seat, invite: Invite) -> None:
    sitting = _Sitting(seat)

    async def join_table_or_event(peer: Peer) -> Outcome | None:
        try:
            return await peer.join(invite)
        except NotATable:
            await sitting.attend(peer, invite)
            return None

    sitting.run(_guest_doors(invite), join_table_or_event)


def resume(
    game_id: str,
    *,
    claim: bool = False,
    name: str | None = None,
    auto: str | None = None,
    plain: bool = False,
    as_json: bool = False,
) -> None:
    seats = [each for each in Home().seats() if each.id.startswith(game_id.lower())]
    seats = [
        each for each in seats if name is None or each.ticket.name.casefold() == name.casefold()
    ]
    unfinished = [each for each in seats if not each.finished]
    if not unfinished:
        what = f"game {game_id}" if game_id else "game"
        whose = f" of {name}" if name else ""
        raise Failure(
            f"There is no unfinished {what}{whose} here; 'dragonraid replays' lists them."
        )
    ticket = unfinished[0].ticket
    seat = Seat.make(ticket.name, auto, plain, as_json)
    if ticket.event:
        return join_table(seat, Invite.parse(ticket.invite))
    doors = None
    if ticket.invite:
        doors = ticket.doors or _guest_doors(Invite.parse(ticket.invite))
    _Sitting(seat, rematch=False).run(doors, lambda peer: peer.resume(ticket, claim=claim))


def watch(seat: Seat, text: str) -> None:
    invite = Invite.parse(text)
    _Sitting(seat, rematch=False, watching=True).run(None, lambda peer: peer.watch(invite))


def tutor(seat: Seat, game_name: str) -> None:
    game = find_game(game_name)

    async def main() -> None:
        front = seat.front()
        teacher = Tutor(game, seat.name, front)

        async def teach() -> None:
            await teacher.teach()
            await front.conclude(None, rematch=False)

        await _beside(front, teacher.submit, teach)

    trio.run(main)


async def _beside(front: Front, send: Send, task: Callable[[], Awaitable[None]]) -> None:
    await until_signalled(lambda: first_of(lambda: front.run(send), task))


def _guest_doors(invite: Invite) -> Doors:
    """A guest listens too, in case the host is lost, but no more widely than the host does."""
    relay = next((each for each in invite.endpoints if each.relay), None)
    local = all(is_loopback(each.host) for each in invite.endpoints)
    return Doors("127.0.0.1" if local else "", 0, relay)


class _Sitting:
    def __init__(self, seat: Seat, *, rematch: bool = True, watching: bool = False) -> None:
        self._seat, self._watching = seat, watching
        self._rematch = rematch and seat.auto is None
        self._home = Home()
        self.identity = Identity.generate() if watching else self._home.identity(seat.name)
        self.network = TcpNetwork(self.identity)
        self.doors: Doors | None = None
        self._reported: Outcome | None = None
        self._front = seat.front(watching=watching)
        self._evening: Evening | None = None

    def run(self, doors: Doors | None, game: Callable[[Peer], Awaitable[Outcome | None]]) -> None:
        """Play games until the person stops. Raises `Failure` if the last one has no result."""
        outcome = trio.run(self._main, doors, game)
        if self._evening:
            if not self._evening.ended:
                raise Failure(
                    "You left before the event's end; the same invite brings you back.", 1
                )
            return
        if outcome is None:
            raise Failure("You left before the game began.", 1)
        self._report(outcome)
        if outcome.result is None:
            way_back = f"; 'dragonraid resume {outcome.game.hex()[:12]}' takes it up again"
            resumable = not (self._watching or outcome.ending)
            why = outcome.why_unfinished.rstrip(".") or "You left before the end"
            raise Failure(f"{why}, so the game is unfinished{way_back if resumable else ''}.", 1)

    async def attend(self, peer: Peer, invite: Invite) -> None:
        from .entering import Evening

        self._evening = Evening(peer, self.network, self._home, invite, self._front)
        report = self._report if isinstance(self._front, PlainFront) else lambda outcome: None
        await self._evening.run(report, as_json=self._seat.as_json)

    async def _main(
        self, doors: Doors | None, game: Callable[[Peer], Awaitable[Outcome | None]]
    ) -> Outcome | None:
        seat, front = self._seat, self._front
        peer = Peer(self.identity, seat.name, self.network, self._home, front.show, seat.auto)

        async def games() -> None:
            again = True
            while again and (outcome := await game(peer)):
                if isinstance(front, PlainFront):
                    self._report(outcome)
                again = await front.conclude(
                    outcome, rematch=self._rematch and bool(outcome.result)
                )

        async def listening() -> None:
            async with trio.open_nursery() as nursery:
                if doors is not None:
                    self.doors = await nursery.start(
                        self.network.listen, doors, peer.answer, front.show
                    )
                await games()
                nursery.cancel_scope.cancel()

        await _beside(front, lambda command: (self._evening or peer).submit(command), listening)
        return peer.last_outcome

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
            )
        else:
            places = zip(outcome.names, outcome.result.places, strict=True)
            winners = " and ".join(dict.fromkeys(name for name, place in places if place == 1))
            say(f"Won by {winners}. The replay is {outcome.replay}")
            say(f"Check that it was fair with: dragonraid verify {outcome.game.hex()[:12]}")
