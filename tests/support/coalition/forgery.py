"""The coalition finishes files by itself, using the signatures that it has overheard."""

from dragonraid.p2p.protocol.player import Player
from support.coalition.branch import Branch
from support.coalition.plan import identity
from support.coalition.tricks import DEPARTURES, Tricks, nonsense

_ENDINGS = (*DEPARTURES, Tricks.call_last_round, Tricks.time_out_the_seat, Tricks.all_leave)
_PATIENCE = 60  # Steps, after which a file that has not ended is given up.


def cut(records, random):
    """Return the first few of these records. Most cuts are near the end, where more is signed."""
    dropped = random.choice([0, 1, 2, 3, 5, 8, 13, random.randrange(len(records))])
    return records[: max(1, len(records) - dropped)]


def depart_in_both_orders(records, plan, overheard, random):
    """Return two branches that go on from these records, on which the same two members depart."""
    branches = Branch(records), Branch(records)
    members = [each for each in plan.members if each < len(plan.players)]
    random.shuffle(members)
    # The order matters most if one of them holds the game up, since the other then has to wait.
    members.sort(key=lambda member: member not in branches[0].table.awaited)
    ways = random.choices([Player.leave, nonsense], k=2)
    for branch, order in zip(branches, ([0, 1], [1, 0]), strict=True):
        for each in order:
            player = Player(branch.table, identity(members[each]), plan.secret(members[each]))
            branch.add(ways[each](player))
        for record in overheard.on(branch.table.head):
            branch.add(record)
    return branches


def forge(records, plan, overheard, random):
    """Return a branch that starts with these records, and has been ended if that was possible."""
    branch = Branch(records)
    tricks = Tricks(branch, plan, overheard, random)
    haste = random.choice([0, 0.3, 1])
    for _ in range(_PATIENCE):
        if branch.table.ending:
            break
        if random.random() >= haste:
            if any(map(branch.add, overheard.fitting(branch))):
                continue
            if (owed := tricks.owed()) and branch.add(owed):
                continue
        for record in random.choice(_ENDINGS)(tricks):
            branch.add(record)
        haste /= 4
    for record in overheard.fitting(branch):
        branch.add(record)
    for record in tricks.endorsements():
        branch.add(record)
    return branch
