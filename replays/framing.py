"""How a payload is written into a file, and the frame that ends one."""

from typing import Final
from zlib import crc32


def frame(payload: bytes) -> bytes:
    """The length has a checksum of its own, so that damage is never mistaken for a cut."""
    length = len(payload).to_bytes(4)
    return length + crc32(length).to_bytes(4) + payload + crc32(payload).to_bytes(4)


END: Final = frame(b"")
"""Closes the file of a game that has ended. Without it, the file may have been cut short."""
