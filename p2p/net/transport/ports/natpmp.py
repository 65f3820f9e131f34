"""This module asks a router to forward a port by NAT-PMP (RFC 6886)."""

import struct
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from typing import Final

from .router import RouterRefused, inquire

_PORT: Final = 5351
_ADDRESS, _MAP_TCP = 0, 2
_ANSWER_SIZES: Final = {_ADDRESS: 12, _MAP_TCP: 16}
_REFUSALS: Final = {2: "it is switched off", 3: "the router is offline", 4: "no port is free"}


@dataclass(frozen=True, slots=True)
class Gateway:
    lan: IPv4Interface
    host: str

    async def outside_address(self) -> IPv4Address:
        return IPv4Address(await self._ask(_ADDRESS))

    async def forward(self, outside: int, inside: int, seconds: int) -> int:
        answer = await self._ask(_MAP_TCP, struct.pack("!xxHHI", inside, outside, seconds))
        return int.from_bytes(answer[2:4])

    async def remove(self, outside: int, inside: int) -> None:
        await self.forward(0, inside, 0)

    async def _ask(self, opcode: int, details: bytes = b"") -> bytes:
        """Send a request, and return the answer without its header."""

        def read(data: bytes, sender: str) -> bytes | None:
            return data if sender == self.host and _answers(data, opcode) else None

        try:
            answer = await inquire(
                self.lan, bytes([0, opcode]) + details, [(self.host, _PORT)], read
            )
        except OSError:
            answer = None
        if answer is None:
            raise RouterRefused("the router stopped answering")
        if result := int.from_bytes(answer[2:4]):
            raise RouterRefused(_REFUSALS.get(result, f"the router refused with code {result}"))
        return answer[8:]


async def find(lan: IPv4Interface) -> Gateway | None:
    """Python cannot name the default gateway, so this asks at both ends of the subnet."""
    ends = [(str(lan.network[index]), _PORT) for index in (1, -2)]

    def read(data: bytes, sender: str) -> Gateway | None:
        return (
            Gateway(lan, sender) if (sender, _PORT) in ends and _answers(data, _ADDRESS) else None
        )

    return await inquire(lan, bytes([0, _ADDRESS]), ends, read)


def _answers(data: bytes, opcode: int) -> bool:
    return data[:2] == bytes([0, 128 + opcode]) and len(data) == _ANSWER_SIZES[opcode]
