"""A timeout puts out the persons who hold the game up. It is either witnessed or only claimed.

A log cannot prove that somebody was silent, so a timeout is only as good as its signers. It is
witnessed if the charter's witness signs it, or if more than half of the voters do. The absent count
among the voters. Any other timeout is claimed, and so is the result that follows from it.

For example, if Cy is absent from a game of three, Ann and Bob together can witness his timeout. In
a duel, Ann is only half of the voters, so she can do no more than claim that Bob timed out.
"""

from collections.abc import Collection

from .entries import Timeout
from .errors import Junk, Stale
from .incidents import Departure, Ending
from .position import Position


def check_timeout(position: Position, timeout: Timeout) -> None:
    """Raise `Stale` unless the timeout fits the present head, whoever may sign it."""
    absent, voters = list(timeout.absent), position.voters()
    position.check_parent(timeout.parent)
    if absent != sorted(set(absent)) or not voters.issuperset(absent):
        raise Stale("It names as absent somebody who is not in the game.")
    if not any(position.person(player) in absent for player in position.awaited):
        raise Stale("It names nobody whose entry is due.")


def may_sign_timeout(position: Position, signer: int) -> bool:
    """Say whether this signer is the witness, or a person who is not gone by forfeit."""
    forfeited = signer in position.forfeited or signer in position.departing
    return position.person(signer) == signer and (not forfeited or signer in position.voters())


def is_witnessed(position: Position, absent: Collection[int], signers: Collection[int]) -> bool:
    """Say whether these signers would make a timeout witnessed, and not only claimed."""
    voters = position.voters()
    present = voters.difference(absent)
    agreeing = present.intersection(signers)
    complete = agreeing == present or not position.version.timeouts_unanimous
    return position.witness in signers or (complete and 2 * len(agreeing) > len(voters))


def judge_timeout(position: Position, timeout: Timeout, signers: frozenset[int]) -> Departure:
    """Return the departure that a signed timeout brings about, or raise `Junk` or `Stale`."""
    check_timeout(position, timeout)
    entitled = all(may_sign_timeout(position, signer) for signer in signers)
    if not signers or signers & set(timeout.absent) or not entitled:
        raise Junk("A timeout must be signed by persons who are present, or by the witness.")
    witnessed = is_witnessed(position, timeout.absent, signers)
    kind = Ending.TIMEOUT if witnessed else Ending.CLAIMED_TIMEOUT
    return Departure(kind, frozenset(position.voters()), signers)
