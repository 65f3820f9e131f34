"""Tournaments, which are called events here.

Everything that the organiser does is signed and added to the event's `minutes`. `Event` reads the
minutes and works out the pairings, Armies and standings, so the organiser (`host`), each entrant
(`entrant_client`) and anyone who checks an export (`verify`) reach the same result.
"""

from .errors import EventError
from .event import Event

__all__ = ["Event", "EventError"]
