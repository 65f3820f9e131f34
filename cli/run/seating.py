"""The commands that take a seat: `play`, `host`, `join`, `resume`, `watch` and the like."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from secrets import token_bytes

import trio

from dragonraid.engine import Game, Material, State, check_new_table
from dragonraid.engine.own_bots import read_level
from dragonraid.engine.registry import find_game
from dragonraid.p2p.crypto.identity import key_hash
from dragonraid.p2p.net.errors import NotATable
from dragonraid.p2p.net.invite import SECRET_BYTES, Invite
from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.transport.addresses import ListenAddress, is_loopback, parse_address
from dragonraid.p2p.net.updates import Outcome
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import Charter, Clocks, Terms
from dragonraid.replays.store.home import Home

from ..system.output import Failure
from .game import GameRunner, PlayerOptions, beside
from .local import Practice
from .nearby import choose_table
from .own_bots import load_again
from .resuming import seat_to_resume
from .tutorial import Tutor


@dataclass(frozen=True, slots=True)
class TableOptions:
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
    ) -> TableOptions:
        game = find_game(name)
        players = game.usual_players(settings) if players is None else players
        terms = make_terms(game, players, settings, Clocks(*clocks), str(material or ""))
        check_new_table(game, terms.material)
        return cls(game, players, terms)


def read_address(flag: str, text: str) -> tuple[str, int]:
    try:
        return parse_address(text)
    except ValueError as error:
        raise Failure(f"{flag} cannot be {text!r}; {error}.") from None


def read_listen_address(listen: str | None, relay: str | None, *, internet: bool) -> ListenAddress:
    through = None
    if relay is not None:
        host, port = read_address("--relay", relay)
        if not (host and port):
            raise Failure("--relay needs the relay's host and port, such as relay.example:4001.")
        through = Endpoint(host, port, relay=True)
    return ListenAddress(*read_address("--listen", listen or ":0"), through, internet)


def play(seat: PlayerOptions, table_options: TableOptions, bot: str) -> None:
    read_level(bot, table_options.game, seat.own_bots)
    bots = [bot] * (table_options.players - 1)
    GameRunner(seat).run(
        None, lambda peer: peer.host(table_options.terms, table_options.players, bots)
    )


def host(
    seat: PlayerOptions,
    table_options: TableOptions,
    listen_address: ListenAddress,
    bot: str = "basic",
    bots: int = 0,
) -> None:
    if bots:
        read_level(bot, table_options.game, seat.own_bots)
    if bots >= table_options.players:
        raise Failure(
            f"--bots {bots} leaves you no seat among {table_options.players}; raise --players."
        )
    game_runner, secret, levels = GameRunner(seat), token_bytes(SECRET_BYTES), [bot] * bots

    async def open_table(peer: Peer) -> Outcome:
        invite = Invite.make(
            key_hash(game_runner.identity.key), secret, game_runner.network.endpoints
        )
        again = levels if peer.last_bots is None else peer.last_bots
        return await peer.host(
            table_options.terms, table_options.players, again, invite, game_runner.listen_address
        )

    game_runner.run(listen_address, open_table)


def join(seat: PlayerOptions, text: str) -> None:
    if text:
        join_table(seat, Invite.parse(text))
    else:
        join_table(seat, choose_table(unattended=seat.auto is not None, as_json=seat.as_json))


def join_table(seat: PlayerOptions, invite: Invite) -> None:
    game_runner = GameRunner(seat)

    async def join_table_or_event(peer: Peer) -> Outcome | None:
        try:
            return await peer.join(invite)
        except NotATable:
            await game_runner.attend(peer, invite)
            return None

    game_runner.run(_guest_listen_address(invite), join_table_or_event)


def resume(
    game_id: str,
    *,
    claim: bool = False,
    bots: Sequence[str] = (),
    name: str | None = None,
    auto: str | None = None,
    plain: bool = False,
    as_json: bool = False,
) -> None:
    seat_secret = seat_to_resume(Home(), game_id, name).seat_secret
    seat = PlayerOptions.make(seat_secret.name, auto, plain, as_json, list(load_again(bots)))
    if seat_secret.event:
        return join_table(seat, Invite.parse(seat_secret.invite))
    listen_address = None
    if seat_secret.invite:
        listen_address = seat_secret.listen_address or _guest_listen_address(
            Invite.parse(seat_secret.invite)
        )
    GameRunner(seat, rematch=False).run(
        listen_address, lambda peer: peer.resume(seat_secret, claim=claim)
    )


def watch(seat: PlayerOptions, text: str) -> None:
    invite = Invite.parse(text)
    GameRunner(seat, rematch=False, watching=True).run(None, lambda peer: peer.watch(invite))


def tutor(seat: PlayerOptions, game_name: str) -> None:
    game = find_game(game_name)

    async def main() -> None:
        frontend = seat.frontend()
        teacher = Tutor(game, seat.name, frontend)

        async def teach() -> None:
            await teacher.teach()
            await frontend.conclude(None, rematch=False)

        await beside(frontend, teacher.submit, teach)

    trio.run(main)


def practise(seat: PlayerOptions, game: Game, charter: Charter, state: State, own: int) -> None:
    async def main() -> None:
        frontend = seat.frontend()
        practice = Practice(game, charter, state, own, frontend)

        async def play() -> None:
            await practice.run()
            await frontend.conclude(None, rematch=False)

        await beside(frontend, practice.submit, play)

    trio.run(main)


def _guest_listen_address(invite: Invite) -> ListenAddress:
    """A guest listens too, in case the host is lost, but no more widely than the host does."""
    relay = next((each for each in invite.endpoints if each.relay), None)
    local = all(is_loopback(each.host) for each in invite.endpoints)
    return ListenAddress("127.0.0.1" if local else "", 0, relay)
