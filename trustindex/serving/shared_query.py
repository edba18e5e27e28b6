import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Result = TypeVar("Result")


class SharedQuery(Generic[Result]):
    """Runs a blocking query for all who wait. Nobody gets a result from before they asked."""

    def __init__(self, query: Callable[[], Result]) -> None:
        self.query, self.thread = query, ThreadPoolExecutor(1)
        self.turn = asyncio.Lock()
        # The run that has not begun yet, and so can still be joined.
        self.next: asyncio.Task[Result] | None = None

    def fresh(self) -> asyncio.Future[Result]:
        self.next = self.next or asyncio.create_task(self._run())
        return asyncio.shield(self.next)

    async def _run(self) -> Result:
        async with self.turn:
            self.next = None
            return await asyncio.get_running_loop().run_in_executor(self.thread, self.query)
