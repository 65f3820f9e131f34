"""Finding tables on the LAN, for the menu and for `join` without an invite."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from dragonraid.p2p.net.transport.discovery import Nearby, browsing

_LISTENING_TIME: Final = 2.5  # This many seconds cover two queries of multicast DNS.


@contextmanager
def looking_nearby(*, wait: bool) -> Iterator[Callable[[], list[Nearby]]]:
    """Give a function that lists the tables found so far. With `wait`, listen for a while first."""
    with browsing() as tables:
        time.sleep(_LISTENING_TIME if wait else 0)
        yield tables


def describe_table(table: Nearby) -> str:
    return f"{table.host}'s {table.game} for {table.size}, key {table.fingerprint}"
