"""How a payload is written into a file, and the frame that ends one."""

from typing import Final
from zlib import crc32


def frame(payload: bytes) -> bytes:
    """The length has a checksum of its own, so that damage is never mistaken for a cut."""
    length = len(payload).to_bytes(4)
    return length + crc32(length).to_bytes(4) + payload + crc32(payload).to_bytes(4)


END: Final = frame(b"")
"""Closes the file of a game that has ended. Without it, the file may have been cut short."""


def payload_at(data: bytes, start: int) -> bytes | None:
    """That of the frame which begins at `start`, if one does and it is whole."""
    size = size_in(data[start : start + 8])
    if size is None:
        return None
    payload = data[start + 8 : start + 8 + size]
    return payload if data.startswith(frame(payload), start) else None


def is_torn(tail: bytes) -> bool:
    """Whether a file's last bytes are at most the start of one frame, and then only zeros.

    A power cut leaves that when the file's new length reached the disk and its new bytes did not.
    """
    written = tail.rstrip(b"\0")
    size = size_in(tail[:8])
    return len(written) < (8 if size is None else size + len(END))


def size_in(prefix: bytes) -> int | None:
    return int.from_bytes(prefix[:4]) if crc32(prefix[:4]).to_bytes(4) == prefix[4:] else None
