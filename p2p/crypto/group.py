"""The group secp256k1. This is the only module that knows which library does the arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Annotated, Final

from btclib_secp256k1 import ecdh, keys

ORDER: Final = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141

Scalar = Annotated[int, "a number below ORDER"]


@dataclass(frozen=True, slots=True)
class Point:
    _sec1: bytes
    """Uncompressed, so that using it needs no square root. Empty for the identity."""

    @classmethod
    def decode(cls, data: bytes) -> Point:
        """Raises `ValueError` unless `data` is a compressed point. The identity is not one."""
        if len(data) != 33:
            raise ValueError("a point has 33 bytes")
        return cls(keys.reserialize(data, compressed=False))

    def encode(self) -> bytes:
        """The compressed form. The identity, which is only ever hashed, gives 33 zeros."""
        if not self._sec1:
            return bytes(33)
        return bytes([2 | self._sec1[64] & 1]) + self._sec1[1:33]

    def __bool__(self) -> bool:
        return bool(self._sec1)

    def __add__(self, other: Point) -> Point:
        return total((self, other))

    def __neg__(self) -> Point:
        return Point(keys.pubkey_negate(self._sec1, compressed=False)) if self else self

    def __sub__(self, other: Point) -> Point:
        return self + -other

    def __repr__(self) -> str:
        return f"Point({self.encode().hex()})"


IDENTITY: Final = Point(b"")
G: Final = Point(keys.pubkey_from_prvkey(1, compressed=False))


def total(points: Iterable[Point]) -> Point:
    terms = [point._sec1 for point in points if point._sec1]
    if len(terms) < 2:
        return Point(b"".join(terms))
    return Point(keys.pubkey_sum(terms, compressed=False) or b"")


def secret_times(scalar: int, point: Point) -> Point:
    """A product whose running time does not depend on a non-zero scalar."""
    scalar %= ORDER
    if not (scalar and point._sec1):
        return IDENTITY
    if point is G:
        return Point(keys.pubkey_from_prvkey(scalar, compressed=False))
    return Point(ecdh.shared_point(point._sec1, scalar, compressed=False))


def secret_sum(terms: Iterable[tuple[int, Point]]) -> Point:
    return total(secret_times(scalar, point) for scalar, point in terms)


def public_sum(terms: Iterable[tuple[int, Point]]) -> Point:
    """A sum of products in variable time, for scalars that are no secret."""
    kept = [(reduced, p._sec1) for scalar, p in terms if p._sec1 and (reduced := scalar % ORDER)]
    if not kept:
        return IDENTITY
    scalars, points = zip(*kept, strict=True)
    return Point(keys.pubkey_tweak_mul_sum(points, scalars, compressed=False) or b"")


@lru_cache(maxsize=4096)
def hash_to_point(label: str) -> Point:
    """A point whose logarithm nobody knows, by try-and-increment. `label` is public."""
    for attempt in count():
        x = sha256(b"dragonraid/1/point" + attempt.to_bytes(4) + label.encode()).digest()
        if keys.pubkey_verify(b"\x02" + x):
            break
    return Point.decode(b"\x02" + x)
