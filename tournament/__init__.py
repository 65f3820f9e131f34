"""Tournaments: formats, the Army ledger, the organiser and its store."""

from .audit import verify_folder
from .errors import EventError
from .event import Event
from .outline import Outline, outline

__all__ = ["Event", "EventError", "Outline", "outline", "verify_folder"]
