"""These types describe how a player is put out of a game other than by its rules."""

from dataclasses import dataclass
from enum import StrEnum

from .entries import Record


class Ending(StrEnum):
    """An ending says what put a player out or stopped the game. Its text is hashed into the log."""

    PLAYED = "played"
    FOUL = "foul"
    TIMEOUT = "witnessed timeout"
    CLAIMED_TIMEOUT = "claimed timeout"
    LEFT = "left"
    DESYNC = "desync"


@dataclass(frozen=True, slots=True)
class Incident:
    """An incident reports that one player has been put out by a leave, a foul or a timeout."""

    kind: Ending
    player: int
    reason: str
    """This completes a sentence that starts with the player's name."""
    entry: int
    """This is the record's number in the log, where the charter is 0."""
    evidence: tuple[Record, ...] = ()
    """These are the records that the offender signed, if there was a foul."""


@dataclass(frozen=True, slots=True)
class Departure:
    """A departure says how a player came to be out, and who can vouch for that."""

    kind: Ending
    voters: frozenset[int]
    """These persons were in the game just before."""
    signers: frozenset[int] = frozenset()
    """These persons signed the timeout, if it was one."""
