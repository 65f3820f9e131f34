"""The command `relay`."""

import trio

from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.transport.relay import Relay
from dragonraid.p2p.net.transport.sockets import open_listeners

from ..system.output import emit, say
from ..system.signals import until_signalled
from .seating import read_address


def run_relay(listen: str, *, as_json: bool) -> None:
    async def serve() -> None:
        listeners = await open_listeners(*read_address("--listen", listen))
        where = Endpoint(*listeners[0].socket.getsockname()[:2])
        if as_json:
            emit("relay", address=str(where))
        else:
            say(f"Relaying at {where}. Hosts use it with --relay THIS-MACHINE:{where.port}.")
        await trio.serve_listeners(Relay().serve, listeners)

    trio.run(until_signalled, serve)
