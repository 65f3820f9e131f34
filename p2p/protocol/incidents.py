"""The ways in which a player is put out of a game, other than by its rules."""

from dataclasses import dataclass
from enum import StrEnum

from .entries import Record


class Ending(StrEnum):
    """What put a player out, or stopped the game. These texts are hashed into the log's head."""

    PLAYED = "played"
    FOUL = "foul"
    TIMEOUT = "witnessed timeout"
    CLAIMED_TIMEOUT = "claimed timeout"
    LEFT = "left"
    DESYNC = "desync"


@dataclass(frozen=True, slots=True)
class Incident:
    """A report that one player has been put out."""

    kind: Ending
    player: int
    reason: str
    """Completes a sentence that starts with the player's name."""
    entry: int
    """The record's number in the log, in which the charter is 0."""
    evidence: tuple[Record, ...] = ()
    """What the offender signed, if an entry was at fault."""


@dataclass(frozen=True, slots=True)
class Departure:
    """How a player came to be out, and who could say so."""

    kind: Ending
    voters: frozenset[int]
    """The persons who were in the game just before."""
    signers: frozenset[int] = frozenset()
    """Those who signed the timeout, if it was one."""
