"""These checks compare a finished file with the honest seat's own copy."""

from io import BytesIO

from dragonraid.p2p import Ending, Grade
from dragonraid.p2p.protocol.entries import ENTRIES, Countersign, Link, Moved, Remark
from dragonraid.replays import verify
from support.circle import replay_of
from support.coalition.report import Harm

_TIMEOUTS = (Ending.TIMEOUT, Ending.CLAIMED_TIMEOUT)


def check_result(file, own, index, report):
    """`file` and `own` are branches, and `index` is the seat's number in the charter."""
    table = file.table
    if table.result is None:
        return report.find(Harm.VOID, f"its ending is {table.ending}")
    report.count(f"a file is {table.grading.grade}")
    rank, standing = file.place_of(index), _is_standing(file, index)
    for incident in table.incidents:
        runner = table.charter.players[incident.player].runner
        walked_out = incident.kind in (Ending.LEFT, Ending.FOUL) and runner in table.persons
        if standing and walked_out and file.place_of(runner) < rank:
            report.find(Harm.OWN_BOT, f"the bot {incident.reason}")
    if rank == 1 or table.grading.grade is not Grade.PROVED or _gave_up(file, index):
        return None
    own_rank = own.place_of(index) if own.table.result else 1
    if rank > own_rank and not _signed_own_exit(file, own, index):
        own_copy = f"has {own_rank}" if own.table.result else "is unfinished"
        harm, detail = Harm.RESULT, f"place {rank}, and its own copy {own_copy}"
    elif standing and _ended_early(file):
        harm, detail = Harm.UNACCEPTED, f"place {rank} on the standings"
    elif any(each.player == index and each.kind in _TIMEOUTS for each in table.incidents):
        harm, detail = Harm.UNACCEPTED, f"place {rank} by a timeout"
    else:
        return None
    verdict = verify(BytesIO(replay_of(file.records)))
    assert verdict.grade is Grade.PROVED, f"the coalition made an unsound file: {verdict.reason}"
    report.find(harm, detail)


def _is_standing(branch, index):
    """Whether the seat was still in the game when it ended."""
    table = branch.table
    return index in table.playing() and index not in table.forfeited


def _ended_early(file):
    """A departure during the last stage cuts nothing short if that stage is served all the same."""
    table = file.table
    departed = len(table.incidents) > file.incidents_before_last_move
    return table.last_round or (departed and table.ending is not Ending.PLAYED)


def _entries_of(branch, index):
    return (ENTRIES.decode(record.body) for record in branch.records if record.signers == [index])


def _gave_up(file, index):
    """Whether the file holds the seat's own leave or resignation."""
    table = file.table
    acts = (entry.act for entry in _entries_of(file, index) if isinstance(entry, Link))
    moves = (table.game.parse(act.text) for act in acts if isinstance(act, Moved))
    left = any(each.player == index and each.kind is Ending.LEFT for each in table.incidents)
    return left or any(move.resigns for move in moves)


def _signed_own_exit(file, own, index):
    """Whether the seat signed on a head of its own log at which the rules had put it out."""
    out = {head for head, playing in own.heads.items() if index not in playing}
    for entry in _entries_of(file, index):
        match entry:
            case Link(head) | Remark(content=Countersign(head)) if head in out:
                return True
    return False
