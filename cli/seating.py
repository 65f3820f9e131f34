"""The commands that take a seat: `play`, `host`, `join`, `resume`, `watch` and the like."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from secrets import token_bytes

import trio

from dragonraid.engine import Game, Material, State, check_new_table
from dragonraid.engine.own_bots import settle_level
from dragonraid.engine.registry import find_game
from dragonraid.p2p.crypto.identity import key_hash
from dragonraid.p2p.net.addresses import is_loopback, parse_address
from dragonraid.p2p.net.errors import NotATable
from dragonraid.p2p.net.invite import SECRET_BYTES, Invite
from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.peer import Peer
from dragonraid.p2p.net.storage import Doors
from dragonraid.p2p.net.updates import Outcome
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import Charter, Clocks, Terms
from dragonraid.replays.home import Home

from .nearby import choose_table
from .output import Failure
from .own_bots import load_again
from .practice import Practice
from .resuming import seat_to_resume
from .sitting import Seat, Sitting, beside
from .tutorial import Tutor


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
        terms = make_terms(game, players, settings, Clocks(*clocks), str(material or ""))
        check_new_table(game, terms.material)
        return cls(game, players, terms)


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
    settle_level(bot, tabling.game, seat.own_bots)
    bots = [bot] * (tabling.players - 1)
    Sitting(seat).run(None, lambda peer: peer.host(tabling.terms, tabling.players, bots))


def host(seat: Seat, tabling: Tabling, doors: Doors, bot: str = "basic", bots: int = 0) -> None:
    if bots:
        settle_level(bot, tabling.game, seat.own_bots)
    if bots >= tabling.players:
        raise Failure(f"--bots {bots} leaves you no seat among {tabling.players}; raise --players.")
    sitting, secret, levels = Sitting(seat), token_bytes(SECRET_BYTES), [bot] * bots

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
    sitting = Sitting(seat)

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
    bots: Sequence[str] = (),
    name: str | None = None,
    auto: str | None = None,
    plain: bool = False,
    as_json: bool = False,
) -> None:
    ticket = seat_to_resume(Home(), game_id, name).ticket
    seat = Seat.make(ticket.name, auto, plain, as_json, list(load_again(bots)))
    if ticket.event:
        return join_table(seat, Invite.parse(ticket.invite))
    doors = None
    if ticket.invite:
        doors = ticket.doors or _guest_doors(Invite.parse(ticket.invite))
    Sitting(seat, rematch=False).run(doors, lambda peer: peer.resume(ticket, claim=claim))


def watch(seat: Seat, text: str) -> None:
    invite = Invite.parse(text)
    Sitting(seat, rematch=False, watching=True).run(None, lambda peer: peer.watch(invite))


def tutor(seat: Seat, game_name: str) -> None:
    game = find_game(game_name)

    async def main() -> None:
        front = seat.front()
        teacher = Tutor(game, seat.name, front)

        async def teach() -> None:
            await teacher.teach()
            await front.conclude(None, rematch=False)

        await beside(front, teacher.submit, teach)

    trio.run(main)


def practise(seat: Seat, game: Game, charter: Charter, state: State, own: int) -> None:
    async def main() -> None:
        front = seat.front()
        practice = Practice(game, charter, state, own, front)

        async def play() -> None:
            await practice.run()
            await front.conclude(None, rematch=False)

        await beside(front, practice.submit, play)

    trio.run(main)


def _guest_doors(invite: Invite) -> Doors:
    """A guest listens too, in case the host is lost, but no more widely than the host does."""
    relay = next((each for each in invite.endpoints if each.relay), None)
    local = all(is_loopback(each.host) for each in invite.endpoints)
    return Doors("127.0.0.1" if local else "", 0, relay)
