"""This is the group secp256k1. No other module knows which library does the arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Annotated, Final

from btclib_secp256k1 import CData, ffi, keys, lib
from btclib_secp256k1.context import ctx

ORDER: Final = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141

_PUBKEY: Final = ffi.typeof("secp256k1_pubkey *")
_COORDINATES: Final = ffi.typeof("unsigned char[64]")
_SEC1: Final = ffi.typeof("char[65]")
_SIZE: Final = ffi.typeof("size_t *")
_MANY: Final = 1000  # Terms, from which buckets beat the library's products: by 30% at 4,096.
_WINDOW: Final = 6

Scalar = Annotated[int, "a number below ORDER"]


@dataclass(frozen=True, slots=True)
class Point:
    _sec1: bytes
    """This is uncompressed, so using it needs no square root. It is empty for the identity."""

    @classmethod
    def decode(cls, data: bytes) -> Point:
        """Read a compressed point, or raise `ValueError`. The identity is refused."""
        if len(data) != 33:
            raise ValueError("a point has 33 bytes")
        return _serialize(_parse(data))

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


Term = tuple[int, Point]

IDENTITY: Final = Point(b"")
G: Final = Point(keys.pubkey_from_prvkey(1, compressed=False))


def total(points: Iterable[Point]) -> Point:
    terms = [point for point in points if point._sec1]
    return terms[0] if len(terms) == 1 else _combine([_parse(point._sec1) for point in terms])


def secret_times(scalar: int, point: Point) -> Point:
    """A product whose running time does not depend on a non-zero scalar."""
    scalar %= ORDER
    if not (scalar and point._sec1):
        return IDENTITY
    if point is G:
        return Point(keys.pubkey_from_prvkey(scalar, compressed=False))
    return _multiply_steadily(scalar, point)


def secret_sum(terms: Iterable[Term]) -> Point:
    return total(secret_times(scalar, point) for scalar, point in terms)


def public_sum(terms: Iterable[Term]) -> Point:
    """A sum of products in variable time, for scalars that are no secret."""
    reduced = [
        (k, _parse(point._sec1)) for scalar, point in terms if point and (k := scalar % ORDER)
    ]
    if len(reduced) >= _MANY:
        return _combine(_by_buckets(reduced))
    for scalar, parsed in reduced:
        _require(lib.secp256k1_ec_pubkey_tweak_mul(ctx, parsed, scalar.to_bytes(32)))
    return _combine([product for _, product in reduced])


@lru_cache(maxsize=4096)
def hash_to_point(label: str) -> Point:
    """A point whose logarithm nobody knows, by try-and-increment. `label` is public."""
    for attempt in count():
        x = sha256(b"dragonraid/1/point" + attempt.to_bytes(4) + label.encode()).digest()
        if keys.pubkey_verify(b"\x02" + x):
            break
    return Point.decode(b"\x02" + x)


# The library's wrappers check their arguments again at each call, which costs a tenth of a sum of
# products and half of an addition. Parsing checks that a point is on the curve, so these go to C.


def _parse(sec1: bytes) -> CData:
    parsed = ffi.new(_PUBKEY)
    if not lib.secp256k1_ec_pubkey_parse(ctx, parsed, sec1, len(sec1)):
        raise ValueError("a point is not a public key on the curve")
    return parsed


def _serialize(parsed: CData) -> Point:
    sec1, size = ffi.new(_SEC1), ffi.new(_SIZE, 65)
    _require(lib.secp256k1_ec_pubkey_serialize(ctx, sec1, size, parsed, keys.UNCOMPRESSED))
    return Point(bytes(ffi.buffer(sec1)))


def _multiply_steadily(scalar: int, point: Point) -> Point:
    """ECDH is the library's constant-time product. With this "hash" it gives both coordinates."""
    xy, copy = ffi.new(_COORDINATES), lib.btclib_secp256k1_ecdh_hash_function_xy
    _require(lib.secp256k1_ecdh(ctx, xy, _parse(point._sec1), scalar.to_bytes(32), copy, ffi.NULL))
    return Point(b"\x04" + ffi.buffer(xy))


def _combine(terms: list[CData]) -> Point:
    summed = _add(terms)
    return _serialize(summed[0]) if summed else IDENTITY


def _add(terms: list[CData]) -> list[CData]:
    """Return a list that holds the sum, or an empty list if the sum is the identity."""
    summed = ffi.new(_PUBKEY)
    if terms and lib.secp256k1_ec_pubkey_combine(ctx, summed, terms, len(terms)):
        return [summed]
    return []


def _by_buckets(terms: list[tuple[int, CData]]) -> list[CData]:
    """Pippenger's method: add the points whose scalars share a digit, then double and add."""
    result: list[CData] = []
    digits = 1 << _WINDOW
    for shift in reversed(range(0, ORDER.bit_length(), _WINDOW)):
        buckets: list[list[CData]] = [[] for _ in range(digits)]
        for scalar, point in terms:
            buckets[(scalar >> shift) % digits].append(point)
        sums = [(digit, each) for digit in range(1, digits) for each in _add(buckets[digit])]
        for bit in reversed(range(_WINDOW)):
            result = _add([*result, *result, *(each for digit, each in sums if digit >> bit & 1)])
    return result


def _require(succeeded: int) -> None:
    if not succeeded:
        raise ValueError("libsecp256k1 refused a point or a scalar")
