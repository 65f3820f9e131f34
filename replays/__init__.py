"""Replay files: reading and verifying them."""

from .format import NotAReplay
from .verifier import Verdict, verify

__all__ = ["NotAReplay", "Verdict", "verify"]
