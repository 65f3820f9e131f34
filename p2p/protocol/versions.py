"""This module holds everything that differs between the versions of the protocol.

A log is always read by the version that its charter names, so a stored game keeps its result.
"""

from dataclasses import dataclass
from typing import Final

from .entries import Leave, LeaveFrom


@dataclass(frozen=True, slots=True)
class Version:
    leave: type[Leave | LeaveFrom]
    """A player leaves by signing this kind of entry."""
    interruptions_wait: bool
    """A departure or the last round takes effect only once the present stage has been served.

    Otherwise it drops that stage at once, with any move or share that is on its way.
    """
    wrong_summary_is_foul: bool
    """A link with a wrong summary is a foul. Otherwise it stops the game with no result."""
    runner_forfeits: bool
    """A person forfeits when their bot leaves or fouls."""
    timeouts_unanimous: bool
    """A witnessed timeout needs every voter who is present, and not just a majority."""
    votes_bind: bool
    """Whoever signs a timeout thereby signs for the log that holds it."""
    witness_countersigns: bool
    seats_note_everything: bool
    """A seat's file holds every record that it has signed, and not only its moves and votes."""


VERSIONS: Final = {
    1: Version(
        leave=LeaveFrom,
        interruptions_wait=False,
        wrong_summary_is_foul=False,
        runner_forfeits=False,
        timeouts_unanimous=True,
        votes_bind=True,
        witness_countersigns=False,
        seats_note_everything=False,
    ),
    2: Version(
        leave=Leave,
        interruptions_wait=True,
        wrong_summary_is_foul=True,
        runner_forfeits=True,
        timeouts_unanimous=False,
        votes_bind=False,
        witness_countersigns=True,
        seats_note_everything=True,
    ),
}
