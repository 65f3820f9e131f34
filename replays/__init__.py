"""Replay files: how they are written, verified, compared and shared, and where they are kept.

`verify` checks a file from its bytes alone and returns a `Verdict`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["NotAReplay", "Verdict", "verify"]

if TYPE_CHECKING:
    from .format import NotAReplay
    from .verifier import Verdict, verify
else:

    def __getattr__(name: str) -> object:
        """Import the verifier late, for a quick start.

        The menu's first screen imports `store.folder`, and must not load the protocol with it.
        """
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".verifier", __name__), name)
