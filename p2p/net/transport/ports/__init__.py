"""For `--internet`, this package asks the home router to forward a port until the game is over."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import IPv4Interface
from typing import Final

import trio

from ...messages import Endpoint
from ..addresses import own_lans
from . import natpmp, upnp
from .router import Router, RouterRefused

_LEASE: Final = 1200  # Seconds for which a mapping outlives a process that is killed.
_TIDYING_TIME: Final = 3


class NoMapping(Exception):
    """No port could be forwarded. The message says what was tried."""


async def keep_mapped(port: int, task_status: trio.TaskStatus[Endpoint]) -> None:
    """Map a port, report its outside address and keep renewing it, or raise `NoMapping`."""
    router, outside = await _map(port)
    try:
        task_status.started(outside)
        while True:
            await trio.sleep(_LEASE / 3)
            with suppress(RouterRefused):
                await router.forward(outside.port, port, _LEASE)
    finally:
        with trio.move_on_after(_TIDYING_TIME, shield=True), suppress(RouterRefused):
            await router.remove(outside.port, port)


async def _map(port: int) -> tuple[Router, Endpoint]:
    failures = []
    for protocol, find in (("NAT-PMP", natpmp.find), ("UPnP", upnp.find)):
        try:
            router = await _first_router(find)
            address = await router.outside_address()
            if not address.is_global:
                raise NoMapping(f"the router is itself behind a NAT, at {address}")
            return router, Endpoint(str(address), await router.forward(port, port, _LEASE))
        except RouterRefused as error:
            failures.append(f"{protocol}: {error}")
    raise NoMapping("; ".join(failures))


async def _first_router(find: Callable[[IPv4Interface], Awaitable[Router | None]]) -> Router:
    found: list[Router] = []

    async def search(lan: IPv4Interface) -> None:
        with suppress(OSError):
            if router := await find(lan):
                found.append(router)
                nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for lan in own_lans():
            nursery.start_soon(search, lan)
    if not found:
        raise RouterRefused("no router answered")
    return found[0]
