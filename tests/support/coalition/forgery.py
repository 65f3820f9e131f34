"""Files that the coalition finishes by itself, with the signatures that it has overheard."""

from support.coalition.branch import Branch
from support.coalition.tricks import DEPARTURES, Tricks

_ENDINGS = (*DEPARTURES, Tricks.call_last_round, Tricks.time_out_the_seat, Tricks.all_leave)
_PATIENCE = 60  # Steps, after which a file that has not ended is given up.


def cut(records, random):
    """A start of these records. Most cuts are near the end, where the most has been signed."""
    dropped = random.choice([0, 1, 2, 3, 5, 8, 13, random.randrange(len(records))])
    return records[: max(1, len(records) - dropped)]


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
