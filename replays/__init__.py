"""Replay files: verifying them, and reading them move by move."""

from .format import NotAReplay
from .playback import Moment, Playback
from .verifier import Verdict, verify

__all__ = ["Moment", "NotAReplay", "Playback", "Verdict", "verify"]
