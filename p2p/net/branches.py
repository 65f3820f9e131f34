"""When a peer may give up its own log for a forwarder's that differs.

Logs differ harmlessly when entries that are due together were ordered differently. They really
part when a host was two-faced, or when a change of forwarder let an interruption race a move.
"""

from ..protocol.entries import ENTRIES, Link, Record
from ..protocol.table import Ending
from .log import Log


def may_switch(ours: Log, theirs: Log) -> bool:
    """False if that would undo something that is settled, or overlook a two-faced player."""
    if ours.table.head in theirs.heads:
        return True
    if ours.table.ending or _witnessed(ours) - _witnessed(theirs):
        return False
    lost = ours.heads - theirs.heads
    builders = {ours.table.person(player) for parent, player in _links(ours) if parent in lost}
    two_faced = {record.signers[0] for record, _ in conflicts(ours, theirs)}
    cheats = two_faced | {each.player for each in ours.table.incidents if each.kind is Ending.FOUL}
    return not builders >= ours.table.voters() and not cheats & theirs.table.dealer.active()


def conflicts(ours: Log, theirs: Log) -> list[tuple[Record, Record]]:
    """Each pair of different entries that one player has signed for one step."""
    links = _links(ours)
    pairs = ((links.get(step, record), record) for step, record in _links(theirs).items())
    return [(one, other) for one, other in pairs if one.body != other.body]


def _witnessed(log: Log) -> set[bytes]:
    return {parent for parent, kind in log.table.timeouts.items() if kind is Ending.TIMEOUT}


def _links(log: Log) -> dict[tuple[bytes, int], Record]:
    return {
        (entry.parent, record.signers[0]): record
        for record in log.records
        if isinstance(entry := ENTRIES.decode(record.body), Link)
    }
