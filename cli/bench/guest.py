"""A guest's process at the benchmark's table. It prints its timeline, pickled."""

import pickle
import sys
from dataclasses import replace
from pathlib import Path

import trio

from dragonraid.p2p.net.invite import Invite

from .delay import forward_with_delay
from .timed_seat import TimedSeat, Timeline


async def join(number: int, invite: Invite, folder: Path) -> Timeline:
    async with trio.open_nursery() as nursery:
        seat = TimedSeat(number, folder, nursery)
        delayed = await nursery.start(forward_with_delay, invite.endpoints[0].port)
        await seat.peer.join(replace(invite, endpoints=(delayed,)))
        nursery.cancel_scope.cancel()
    return seat.timeline


if __name__ == "__main__":
    _, number, invite, folder = sys.argv
    pickle.dump(trio.run(join, int(number), Invite.parse(invite), Path(folder)), sys.stdout.buffer)
