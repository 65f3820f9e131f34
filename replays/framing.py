"""Frames, which wrap each payload of a file in its length and checksums."""

from typing import Final
from zlib import crc32


def frame(payload: bytes) -> bytes:
    """Wrap a payload. The length has its own checksum, so damage is never mistaken for a cut.

    >>> payload_at(frame(b"a move"), 0), payload_at(frame(b"a move")[:-1], 0)
    (b'a move', None)
    """
    length = len(payload).to_bytes(4)
    return length + crc32(length).to_bytes(4) + payload + crc32(payload).to_bytes(4)


END: Final = frame(b"")
"""This frame closes a finished file. A file without it may have been cut short."""


def payload_at(data: bytes, start: int) -> bytes | None:
    """Return the payload of the frame at `start`, or None unless a whole frame begins there."""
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
    """Read the length from a frame's first eight bytes, or return None if they are damaged."""
    return int.from_bytes(prefix[:4]) if crc32(prefix[:4]).to_bytes(4) == prefix[4:] else None
