"""`dragonraid relay` passes connections on between players who cannot reach each other."""

import click
import trio

from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.transport.relay import Relay
from dragonraid.p2p.net.transport.sockets import open_listeners

from ..run.options import read_address
from ..system.output import emit, say
from ..system.signals import until_signalled
from . import options


@click.command("relay")
@click.option("--listen", metavar="ADDR:PORT", required=True, help="Where to listen.")
@options.json
def command(listen: str, as_json: bool) -> None:
    """Connect players who are all behind NATs."""

    async def serve() -> None:
        listeners = await open_listeners(*read_address("--listen", listen))
        where = Endpoint(*listeners[0].socket.getsockname()[:2])
        if as_json:
            emit("relay", address=str(where))
        else:
            say(f"Relaying at {where}. Hosts use it with --relay THIS-MACHINE:{where.port}.")
        await trio.serve_listeners(Relay().serve, listeners)

    trio.run(until_signalled, serve)
