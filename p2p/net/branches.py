"""When a peer may give up its own log for a forwarder's that differs.

Logs differ harmlessly when entries that are due together were ordered differently. They really
part when a host was two-faced, or when a change of forwarder let an interruption race a move.
"""

from ..protocol.entries import ENTRIES, Link
from ..protocol.table import Ending
from .log import Log


def may_switch(ours: Log, theirs: Log) -> bool:
    """False if that would undo something that is settled, or overlook a two-faced player."""
    if ours.table.head in theirs.heads:
        return True
    if ours.table.ending or _witnessed(ours) - _witnessed(theirs):
        return False
    lost = ours.heads - theirs.heads
    links = _links(ours)
    builders = {ours.table.person(player) for parent, player in links if parent in lost}
    two_faced = {step[1] for step, body in _links(theirs).items() if links.get(step, body) != body}
    cheats = two_faced | {each.player for each in ours.table.incidents if each.kind is Ending.FOUL}
    return not builders >= ours.table.voters() and not cheats & theirs.table.dealer.active()


def _witnessed(log: Log) -> set[bytes]:
    return {parent for parent, kind in log.table.timeouts.items() if kind is Ending.TIMEOUT}


def _links(log: Log) -> dict[tuple[bytes, int], bytes]:
    return {
        (entry.parent, record.signers[0]): record.body
        for record in log.records
        if isinstance(entry := ENTRIES.decode(record.body), Link)
    }
