"""When a peer may give up its own log for a forwarder's that differs.

Logs differ harmlessly when entries that are due together were ordered differently. They really
part when somebody was two-faced, or when a change of forwarder let a forfeit race a move. Giving
up entries is dangerous, since their shares and moves have been seen: a forwarder that could wind
the game back for nothing would look at cards, and then let somebody else draw them.
"""

from ..protocol.entries import ENTRIES, Link, Record
from ..protocol.table import Ending
from .log import Log


def is_behind(ours: Log, theirs: Log) -> bool:
    """Whether theirs stops short of ours. The cure is to send it the rest again."""
    return theirs.table.head in ours.heads and ours.table.head not in theirs.heads


def may_switch(ours: Log, theirs: Log) -> bool:
    """Only if that loses nothing, or their branch has cost a seat and ours is not yet settled."""
    two_faced = {record.signers[0] for record, _ in conflicts(ours, theirs)}
    for_good = {i.player for i in ours.table.incidents if i.kind in (Ending.FOUL, Ending.LEFT)}
    if (two_faced | for_good) & theirs.table.dealer.active():
        return False
    if ours.table.head in theirs.heads:
        return True
    if ours.table.ending:
        return not ours.table.confirmed and _witnessed(theirs) > _witnessed(ours)
    lost = ours.heads - theirs.heads
    builders = {ours.table.person(player) for parent, player in _links(ours) if parent in lost}
    settled = _witnessed(ours) - _witnessed(theirs) or builders >= ours.table.voters()
    return bool(theirs.forfeits - ours.forfeits) and not settled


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
