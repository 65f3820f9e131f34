"""This module makes labelled hashes, Fiat-Shamir challenges, and numbers drawn from a seed."""

from __future__ import annotations

import hmac
from hashlib import sha256
from itertools import count

from .group import ORDER, Point

HashInput = bytes | str | int | Point


def digest(label: str, *items: HashInput) -> bytes:
    """Hash a label and items with SHA-256. Each is preceded by its length, so none run together.

    >>> digest("example", "ab", "c") == digest("example", "a", "bc")
    False
    """
    parts: list[bytes] = []
    for item in (f"dragonraid/1/{label}", *items):
        if not isinstance(item, bytes):
            item = item.to_bytes(32) if isinstance(item, int) else item.encode()
        parts += len(item).to_bytes(4), item
    return sha256(b"".join(parts)).digest()


class RandomStream:
    """This is an endless stream of numbers from a seed, made by HMAC-SHA-512 in counter mode.

    It is secret if the seed is. Reducing 512 bits leaves no bias that anyone could measure.

    >>> RandomStream(b"seed").permutation(5) == RandomStream(b"seed").permutation(5)
    True
    """

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._keyed = hmac.new(seed, digestmod="sha512")
        self._counter = count()

    def fork(self, label: str, *items: HashInput) -> RandomStream:
        """Return an independent stream. The same label and items always give the same one."""
        return RandomStream(hmac.digest(self._seed, digest(label, *items), "sha256"))

    def below(self, bound: int) -> int:
        block = self._keyed.copy()
        block.update(next(self._counter).to_bytes(8))
        return int.from_bytes(block.digest()) % bound

    def scalar(self) -> int:
        """Draw a number below the group's order that is never zero."""
        return 1 + self.below(ORDER - 1)

    def scalars(self, how_many: int) -> list[int]:
        return [self.scalar() for _ in range(how_many)]

    def permutation(self, size: int) -> list[int]:
        left = list(range(size))
        return [left.pop(self.below(len(left))) for _ in range(size)]


class Transcript:
    """A running hash of a proof, from which its challenges come.

    `context` binds the proof to one game, step and prover.
    """

    def __init__(self, label: str, context: bytes, *statement: HashInput) -> None:
        self.state = digest(label, context, *statement)

    def challenges(self, how_many: int, *items: HashInput) -> list[int]:
        """Take in the prover's next message, and answer it."""
        self.state = digest("challenge", self.state, *items)
        return RandomStream(self.state).scalars(how_many)
