"""This module dials a game's forwarder, and dials it again when the connection is lost.

Spectators and the players of a tournament need no more than that. For the players of an ordinary
table, `failover` also replaces a forwarder that stays away.
"""

import math
from collections.abc import Callable, Sequence
from typing import Final

import trio

from .errors import LinkLost
from .invite import Invite
from .match import Match
from .messages import Endpoint, Progress, Refusal, Rejoin, Watch, Welcome
from .spoke import Parted, Spoke, Untrustworthy
from .transport.channel import SILENCE, Channel, Network, patience

RETRY: Final = 2  # Seconds between rounds of dialling.
STANDING_BY: Final = "That player is in the game, but does not forward it."


class Declined(LinkLost):
    """Somebody answered, but does not forward this game."""


async def call(
    network: Network, endpoints: Sequence[Endpoint], pin: bytes, greeting: Rejoin | Watch
) -> tuple[Channel, Welcome]:
    """Dial and greet a forwarder, and return the channel and its welcome, or raise `LinkLost`."""
    channel = await network.dial(endpoints, pin)
    try:
        await channel.send(greeting)
        # A spectator may be early, and wait for the game to start; a player never has to.
        with patience(math.inf if isinstance(greeting, Watch) else SILENCE, "it stalled"):
            answer = await channel.receive()
        match answer:
            case Welcome() as welcome:
                return channel, welcome
            case Refusal(reason):
                raise Declined(reason)
        raise LinkLost("it sent a message that has no place here")
    except BaseException:
        await channel.close()
        raise


async def follow_only(
    match: Match,
    network: Network,
    invite: Invite,
    greeting: Callable[[Progress], Rejoin | Watch],
    seconds: float,
) -> None:
    """Follow a forwarder that nobody can replace, until it has been lost for so many seconds."""
    lost_at = trio.current_time()
    while trio.current_time() - lost_at < seconds:
        match.go_offline()
        try:
            channel, welcome = await call(
                network, invite.endpoints, invite.pin, greeting(match.log.progress)
            )
            try:
                return await Spoke(match, channel, welcome).follow()
            finally:
                await channel.close()
        except (Parted, Untrustworthy) as error:
            return match.stop(f"You cannot go on with the host: {str(error).rstrip('.')}.")
        except LinkLost as error:
            if match.free_to_go or match.adjourned:
                return None
            if match.live:
                lost_at = trio.current_time()
                match.go_offline()
                match.tell(f"The link to the host is down ({error}); reconnecting.")
                match.refresh()
            await trio.sleep(RETRY)
    match.stop("The host could not be reached.")
