"""These errors say why a record was refused. A refused record changes nothing."""

from .entries import Record


class Refused(Exception):
    """The record does not belong at this point of the log."""


class Junk(Refused):
    """No player can be blamed for the record, and no honest peer would pass it on."""


class Stale(Refused):
    """The record may be honest, but it came twice, too late, or from another branch of the log."""


class Violation(Refused):
    """A player signed something that no honest player would. `evidence` proves it to anyone."""

    def __init__(self, player: int, reason: str, evidence: tuple[Record, ...]) -> None:
        super().__init__(reason)
        self.player = player
        self.reason = reason
        self.evidence = evidence


class Cheat(Exception):
    """An act is wrong. The message completes a sentence that starts with its author's name."""


class Unsupported(Exception):
    """A charter names a protocol, game or rules version that this program does not have."""
