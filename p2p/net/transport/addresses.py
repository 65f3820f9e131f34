"""This module reads the network addresses that people type, and finds this machine's own."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from ..messages import Endpoint


@dataclass(frozen=True, slots=True)
class ListenAddress:
    """This says how a peer listens. It is stored, so that the peer can listen there again."""

    host: str = ""
    """An empty host stands for every interface."""
    port: int = 0
    relay: Endpoint | None = None
    internet: bool = False


def parse_address(text: str) -> tuple[str, int]:
    """Read `HOST:PORT`, `[IPV6]:PORT` or `:PORT`, or raise `ValueError`.

    >>> parse_address("[::1]:7777")
    ('::1', 7777)
    """
    try:
        parts = urlsplit(f"//{text.strip()}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        port = None
    if port is None or parts.path or len(host.encode()) > 253:
        raise ValueError("write it as HOST:PORT, such as 0.0.0.0:7777 or [::1]:7777")
    return host, port


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_addresses() -> list[IPv4Address | IPv6Address]:
    """List the addresses at which another machine might reach this one, the likeliest first."""
    found = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    v4, v6 = ([each for each in usable if each.version == version] for version in (4, 6))
    v4.sort(key=lambda each: str(each).startswith("172."))  # Mostly containers' bridges.
    v6.sort(key=lambda each: not each.is_global)
    return [*v4[:1], *v6[:1], *v4[1:], *v6[1:]]


def own_lans() -> list[IPv4Interface]:
    """The private IPv4 networks that this machine is on, where a home router could be."""
    found = (
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and ip.network_prefix < 31
    )
    return [lan for lan in found if lan.is_private and not (lan.is_loopback or lan.is_link_local)]


def endpoints_of(bound: list[str], port: int) -> list[Endpoint]:
    """List the endpoints at which sockets that are bound to these addresses can be reached."""
    hosts: list[str] = [host for host in bound if not ip_address(host).is_unspecified]
    versions = {ip_address(host).version for host in bound if host not in hosts}
    if versions:
        hosts += (str(each) for each in own_addresses() if each.version in versions)
    if not hosts:
        hosts = ["127.0.0.1" if 4 in versions else "::1"]
    return [Endpoint(host, port) for host in hosts]
