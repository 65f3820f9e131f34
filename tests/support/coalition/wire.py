"""A connection in memory. The seat's end is a stream, and the coalition's end never blocks."""

from collections import deque

import trio

from dragonraid.p2p.net.messages import MESSAGES, Ping
from dragonraid.p2p.net.transport.channel import HEARTBEAT, Signal


class Wire(trio.abc.Stream):
    def __init__(self, member, carries):
        """`carries(message)` hears what the seat sends, and says whether it really goes out."""
        self.member = member
        """The number of the coalition's key at the far end."""
        self._carries = carries
        self.inbox = deque()
        """What the seat has sent and the coalition has yet to read."""
        self.open = True
        """Whether the coalition can still use it."""
        self._closed = False
        self._unread = bytearray()
        self._changed = Signal()
        self._last_post = trio.current_time()

    def post(self, *messages):
        for data in map(MESSAGES.encode, messages if self.open else ()):
            self._unread += len(data).to_bytes(4) + data
            self._last_post = trio.current_time()
            self._changed.fire()

    def keep_alive(self):
        if trio.current_time() - self._last_post >= 2 * HEARTBEAT:
            self.post(Ping())

    def hang_up(self):
        """The seat reads what was posted, and then the end of the stream."""
        self.open, self._closed = False, True
        self._changed.fire()

    def go_dead(self):
        """Nothing more passes, and the seat is not told."""
        self.open = False

    async def send_all(self, data):
        await trio.lowlevel.checkpoint()
        message = MESSAGES.decode(data[4:])
        if not isinstance(message, Ping) and self._carries(message) and self.open:
            self.inbox.append(message)

    async def receive_some(self, max_bytes=None):
        await trio.lowlevel.checkpoint_if_cancelled()
        await self._changed.until(lambda: self._unread or self._closed)
        data = bytes(self._unread[:max_bytes])
        del self._unread[:max_bytes]
        return data

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    async def aclose(self):
        self.hang_up()
        await trio.lowlevel.checkpoint()
