"""Messages over a stream whose other end has proved its key."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from typing import Final, Protocol

import trio

from ..protocol.codec import Malformed
from ..protocol.entries import MAX_RECORD
from .discovery import Nearby
from .errors import LinkLost
from .messages import MESSAGES, Endpoint, Message, Ping

MAX_FRAME: Final = MAX_RECORD + 1024
MAX_GREETING: Final = 1024  # All that somebody who has not been admitted can make us read.
HEARTBEAT: Final = 5
SILENCE: Final = 25  # Five heartbeats, so that a busy or briefly stalled peer is not dropped.

STREAM_ERRORS: Final = (trio.BrokenResourceError, trio.ClosedResourceError, OSError)


class Channel:
    """Every failure is a `LinkLost`. After a cancelled call, only closing is safe."""

    def __init__(self, stream: trio.abc.Stream, key: bytes) -> None:
        self.key = key
        self._stream = stream
        self._sending = trio.StrictFIFOLock()

    async def send(self, message: Message) -> None:
        data = MESSAGES.encode(message)
        async with self._sending, patience(SILENCE, "it stopped reading"):
            await self._stream.send_all(len(data).to_bytes(4) + data)

    async def receive(self, limit: int = MAX_FRAME) -> Message:
        """The next message but a ping."""
        while True:
            async with patience(SILENCE, "it fell silent"):
                size = int.from_bytes(await read_exactly(self._stream, 4))
                if size > limit:
                    raise LinkLost(f"it sent a frame of {size} bytes, and the limit is {limit}")
                data = await read_exactly(self._stream, size)
            try:
                message = MESSAGES.decode(data)
            except Malformed as error:
                raise LinkLost(
                    f"it sent a message that this version cannot read: {error}"
                ) from None
            if not isinstance(message, Ping):
                return message

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)

    async def finish(self, last: Message) -> None:
        """Send a last message, and give the other side time to read it before the link goes.

        Closing a socket that has unread input would reset it, and could destroy the message.
        """
        await self.send(last)
        async with patience(HEARTBEAT, "it did not hang up"):
            while await self._stream.receive_some():
                pass

    async def converse(self, *tasks: Callable[[], Awaitable[None]]) -> None:
        """Run these tasks, and a heartbeat, until one of them returns or loses the link."""
        failures: list[Exception] = []

        async def run(task: Callable[[], Awaitable[None]]) -> None:
            try:
                await task()
            except Exception as error:
                failures.append(error)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            for task in (*tasks, self._beat):
                nursery.start_soon(run, task)
        if failures:
            raise next((each for each in failures if not isinstance(each, LinkLost)), failures[0])

    async def hold(self, wait: Callable[[], Awaitable[None]]) -> None:
        """Keep the other side on the line until `wait` returns. No send is cut short."""
        while True:
            with trio.move_on_after(HEARTBEAT):
                return await wait()
            await self.send(Ping())

    async def _beat(self) -> None:
        while True:
            await trio.sleep(HEARTBEAT)
            await self.send(Ping())


Answer = Callable[[Channel], Awaitable[None]]


class Network(Protocol):
    """How a peer reaches others and is reached."""

    async def dial(self, endpoints: Sequence[Endpoint], pin: bytes) -> Channel:
        """Connect to whoever has the key with this hash. `LinkLost` says what was tried."""

    async def advertise(self, table: Nearby) -> None:
        """Make an open table known to those nearby, until cancelled."""

    def expect(self, keys: Collection[bytes]) -> None:
        """Let these in however many strangers are connected."""

    @property
    def endpoints(self) -> Sequence[Endpoint]:
        """Where others can reach this peer."""


@asynccontextmanager
async def patience(seconds: float, complaint: str) -> AsyncIterator[None]:
    """Turn a broken stream, or too long a wait, into `LinkLost`."""
    try:
        with trio.fail_after(seconds):
            yield
    except trio.TooSlowError:
        raise LinkLost(complaint) from None
    except STREAM_ERRORS:
        raise LinkLost("the connection broke") from None


async def read_exactly(stream: trio.abc.ReceiveStream, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        chunk = await stream.receive_some(size - len(data))
        if not chunk:
            raise LinkLost("it hung up")
        data += chunk
    return bytes(data)


class Signal:
    """Wakes every task that waits for something to change."""

    def __init__(self) -> None:
        self.next = trio.Event()
        """Take it before looking at the state, and no change can be missed."""

    def fire(self) -> None:
        self.next.set()
        self.next = trio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.next.wait()
