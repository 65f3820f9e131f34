"""Tournaments: formats, the Army ledger, the organiser and its store."""

from .errors import EventError
from .event import Event
from .outline import Outline, outline
from .verify import verify_folder

__all__ = ["Event", "EventError", "Outline", "outline", "verify_folder"]
