"""Finding a table on the LAN, for `join` without an invite and for the menu."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from dragonraid.p2p.net.invite import Invite
from dragonraid.p2p.net.transport.discovery import Nearby, browsing

from ..system.output import Failure, emit, say
from ..system.streams import read_line

_LISTENING_TIME: Final = 2.5  # Seconds, which covers two of multicast DNS's queries.


@contextmanager
def looking_nearby(*, wait: bool) -> Iterator[Callable[[], list[Nearby]]]:
    with browsing() as tables:
        time.sleep(_LISTENING_TIME if wait else 0)
        yield tables


def describe_table(table: Nearby) -> str:
    return f"{table.host}'s {table.game} for {table.size}, key {table.fingerprint}"


def choose_table(*, unattended: bool, as_json: bool) -> Invite:
    """With nobody to ask, a table is taken only if it is the one there is."""
    with looking_nearby(wait=True) as look:
        tables = look()
    if not tables:
        raise Failure("No table was found on this network; ask the host for an invite.", 1)
    for number, table in enumerate(tables, 1):
        if as_json:
            emit(
                "table",
                host=table.host,
                game=table.game,
                players=table.size,
                fingerprint=table.fingerprint,
            )
        else:
            say(f"{number}. {describe_table(table)}")
    if len(tables) == 1:
        return tables[0].invite
    if not unattended:
        say("Type the number of the table to join.", err=as_json)
        by_number = {str(number): table for number, table in enumerate(tables, 1)}
        if chosen := by_number.get(read_line().strip()):
            return chosen.invite
    raise Failure("Several tables are open and none was chosen; give an invite, or its number.")
