"""Replay files: verifying them, and reading them move by move."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Moment", "NotAReplay", "Playback", "Verdict", "verify"]

if TYPE_CHECKING:
    from .format import NotAReplay
    from .playback import Moment, Playback
    from .verifier import Verdict, verify
else:
    _MODULES = {
        "Moment": ".playback",
        "NotAReplay": ".format",
        "Playback": ".playback",
        "Verdict": ".verifier",
        "verify": ".verifier",
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that the menu can find the data folder without the protocol."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
