"""Turning the lower layers' errors into one sentence and an exit code."""

from dragonraid.engine.errors import BotError, SetupError
from dragonraid.p2p.net.errors import BadInvite, PeerError
from dragonraid.replays.store.home import HomeError
from dragonraid.replays.store.journal import UnusableSeat
from dragonraid.tournament import EventError

from .output import Failure


def explain(error: Exception) -> Failure:
    """Return the `Failure` to show for an error. An unforeseen error is raised again instead."""
    match error:
        case Failure():
            return error
        case ExceptionGroup():
            return explain(error.exceptions[0])
        case SetupError() | BadInvite() | HomeError() | UnusableSeat() | EventError():
            return Failure(str(error))
        case BotError():
            return Failure(str(error), 1, error.trace)
        case PeerError():
            return Failure(str(error), 1)
        case OSError():
            return Failure(
                f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
            )
    raise error
