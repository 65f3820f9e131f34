"""This module holds what NAT-PMP and UPnP have in common."""

from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Interface
from typing import Protocol, TypeVar

import trio

T = TypeVar("T")


class RouterRefused(Exception):
    """A router was silent, refused, or made no sense."""


class Router(Protocol):
    """A router can forward ports. Every method may raise `RouterRefused`."""

    async def outside_address(self) -> IPv4Address: ...

    async def forward(self, outside: int, inside: int, seconds: int) -> int:
        """Forward a port and return the outside port, which may not be the one asked for."""

    async def remove(self, outside: int, inside: int) -> None: ...


async def inquire(
    lan: IPv4Interface,
    request: bytes,
    targets: Sequence[tuple[str, int]],
    read: Callable[[bytes, str], T | None],
) -> T | None:
    """Send a request by UDP, and return what `read` makes of the first good answer and its sender.

    It returns None if no good answer comes, and may raise `OSError`.
    """
    with trio.socket.socket(type=trio.socket.SOCK_DGRAM) as udp:
        await udp.bind((str(lan.ip), 0))
        udp.setsockopt(trio.socket.IPPROTO_IP, trio.socket.IP_MULTICAST_IF, lan.ip.packed)
        for seconds in (0.25, 0.5, 1):  # The first of RFC 6886's retries; a person is waiting.
            for target in targets:
                await udp.sendto(request, target)
            with trio.move_on_after(seconds):
                while True:
                    data, (sender, _) = await udp.recvfrom(2048)
                    if IPv4Address(sender) in lan.network and (answer := read(data, sender)):
                        return answer
    return None
