"""A loopback port that adds the delay of a network between a guest and the host."""

import math
from contextlib import suppress
from functools import partial
from typing import Final

import trio

from dragonraid.p2p.net.messages import Endpoint
from dragonraid.p2p.net.transport.channel import STREAM_ERRORS

LOOPBACK: Final = "127.0.0.1"
HOP: Final = 0.05  # Data takes this many seconds in each direction.


async def forward_with_delay(
    port: int, task_status: trio.TaskStatus[Endpoint] = trio.TASK_STATUS_IGNORED
) -> None:
    """Pass connections on to `port`, `HOP` seconds late in each direction, until cancelled."""

    async def connect(near: trio.SocketStream) -> None:
        async with await trio.open_tcp_stream(LOOPBACK, port) as far, trio.open_nursery() as both:
            both.start_soon(_carry, near, far)
            both.start_soon(_carry, far, near)

    async with trio.open_nursery() as nursery:
        [listener] = await nursery.start(partial(trio.serve_tcp, connect, 0, host=LOOPBACK))
        task_status.started(Endpoint(LOOPBACK, listener.socket.getsockname()[1]))


async def _carry(source: trio.SocketStream, sink: trio.SocketStream) -> None:
    sender, receiver = trio.open_memory_channel[tuple[float, bytes]](math.inf)

    async def deliver() -> None:
        with suppress(*STREAM_ERRORS):
            async for due, data in receiver:
                await trio.sleep_until(due)
                await sink.send_all(data)
            await sink.send_eof()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(deliver)
        with sender, suppress(*STREAM_ERRORS):
            async for data in source:
                sender.send_nowait((trio.current_time() + HOP, bytes(data)))
