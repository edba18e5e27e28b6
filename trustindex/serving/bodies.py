"""A request's body, received in the event loop, where a slow sender holds no thread."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

# A body has stalled if a piece of this size, or its end, takes longer than this.
PIECE_BYTES, STALL_SECONDS = 2**16, 30


class Body(io.RawIOBase):
    """What was gathered beforehand, and then the rest as it arrives. Read it from a thread."""

    def __init__(self, receive: Receive, length: int) -> None:
        self.receive, self.missing = receive, length
        self.loop = asyncio.get_running_loop()
        self.gathered = io.BytesIO()
        self.broke_off = False

    async def gather(self, wanted: int) -> None:
        """Replaces what was read with at least this many more bytes, or all that are left."""
        self.gathered.seek(0)
        self.gathered.truncate()
        try:
            while self.missing > 0 and (size := self.gathered.tell()) < wanted:
                async with asyncio.timeout(STALL_SECONDS):
                    while self.missing > 0 and self.gathered.tell() < size + PIECE_BYTES:
                        await self._receive_one()
        except (TimeoutError, ConnectionError):
            self.broke_off = True
        self.gathered.seek(0)

    async def _receive_one(self) -> None:
        message = await self.receive()
        self.missing -= self.gathered.write(message.get("body", b""))
        if self.missing > 0 and not message.get("more_body"):
            raise ConnectionError

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (count := self.gathered.readinto(buffer)) and self.missing > 0:
            if not self.broke_off:
                asyncio.run_coroutine_threadsafe(self.gather(PIECE_BYTES), self.loop).result()
            if self.broke_off:
                # Not an end of file, or half a form could pass for a whole one.
                raise ConnectionError("The request did not arrive whole.")
            count = self.gathered.readinto(buffer)
        return count
