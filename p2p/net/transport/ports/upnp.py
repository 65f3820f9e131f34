"""This module asks a router to forward a port by UPnP. SSDP finds it, and SOAP instructs it."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv4Interface
from typing import Final
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import trio

from .router import RouterRefused, inquire

_SSDP: Final = ("239.255.255.250", 1900)
_SEARCH: Final = (
    b'M-SEARCH * HTTP/1.1\r\nHOST: 239.255.255.250:1900\r\nMAN: "ssdp:discover"\r\nMX: 1\r\n'
    b"ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"
)
_SERVICE: Final = re.compile(r"urn:schemas-upnp-org:service:WAN(IP|PPP)Connection:\d")
_MAX_DOCUMENT: Final = 100_000
_ANSWER_TIME: Final = 4
_PORT_TAKEN, _ONLY_PERMANENT = "718", "725"


class _Fault(RouterRefused):
    def __init__(self, code: str) -> None:
        super().__init__(f"the router refused with code {code[:8]}")
        self.code = code


@dataclass(frozen=True, slots=True)
class Connection:
    lan: IPv4Interface
    host: str
    service: str
    url: str

    async def outside_address(self) -> IPv4Address:
        answer = await self._call("GetExternalIPAddress")
        try:
            return IPv4Address(answer.findtext(".//{*}NewExternalIPAddress", "").strip())
        except ValueError:
            raise RouterRefused("the router has no outside address") from None

    async def forward(self, outside: int, inside: int, seconds: int) -> int:
        for _ in range(5):
            try:
                await self._call(
                    "AddPortMapping",
                    **_mapping(outside),
                    InternalPort=inside,
                    InternalClient=self.lan.ip,
                    Enabled=1,
                    PortMappingDescription="dragonraid",
                    LeaseDuration=seconds,
                )
            except _Fault as fault:
                if fault.code == _ONLY_PERMANENT:
                    seconds = 0
                elif fault.code == _PORT_TAKEN:
                    outside = outside + 1 if outside < 65535 else 1024
                else:
                    raise
            else:
                return outside
        raise RouterRefused("no port is free")

    async def remove(self, outside: int, inside: int) -> None:
        await self._call("DeletePortMapping", **_mapping(outside))

    async def _call(self, action: str, **arguments: object) -> ElementTree.Element:
        items = "".join(f"<New{name}>{value}</New{name}>" for name, value in arguments.items())
        envelope = (
            '<?xml version="1.0"?><s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" '
            's:encodingStyle="http://schemas.xmlsoap.org/soap/encoding/"><s:Body>'
            f'<u:{action} xmlns:u="{self.service}">{items}</u:{action}></s:Body></s:Envelope>'
        )
        headers = {"Content-Type": "text/xml", "SOAPAction": f'"{self.service}#{action}"'}
        answer = await _fetch(self.host, self.url, envelope, headers)
        if answer.find(".//{*}Fault") is not None:
            raise _Fault(answer.findtext(".//{*}errorCode", "?").strip())
        return answer


async def find(lan: IPv4Interface) -> Connection | None:
    def read(data: bytes, sender: str) -> tuple[str, str] | None:
        location = re.search(rb"(?im)^location: *([!-~]+)", data)
        return (sender, location[1].decode()) if location else None

    if answer := await inquire(lan, _SEARCH, [_SSDP], read):
        host, url = answer
        with suppress(RouterRefused, ValueError):
            for service in (await _fetch(host, url, None, {})).iterfind(".//{*}service"):
                kind = service.findtext("{*}serviceType", "").strip()
                if _SERVICE.fullmatch(kind):
                    control = urljoin(url, service.findtext("{*}controlURL", "").strip())
                    return Connection(lan, host, kind, control)
    return None


def _mapping(outside: int) -> dict[str, object]:
    return {"RemoteHost": "", "ExternalPort": outside, "Protocol": "TCP"}


async def _fetch(
    host: str, url: str, body: str | None, headers: dict[str, str]
) -> ElementTree.Element:
    """Fetch a document, but only from `host`, so that a device cannot send us anywhere else."""

    def fetch() -> ElementTree.Element:
        parts = urlsplit(url)
        with closing(HTTPConnection(host, parts.port, _ANSWER_TIME)) as connection:
            path = parts._replace(scheme="", netloc="").geturl()
            connection.request("POST" if body else "GET", path, body, headers)
            return ElementTree.fromstring(connection.getresponse().read(_MAX_DOCUMENT))

    with (
        trio.move_on_after(_ANSWER_TIME),
        suppress(OSError, ValueError, LookupError, HTTPException, ElementTree.ParseError),
    ):
        return await trio.to_thread.run_sync(fetch, abandon_on_cancel=True)
    raise RouterRefused("the router gave no usable answer")
