"""Helpers for the tasks that serve the slow parts."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager


@asynccontextmanager
async def background(work: Coroutine[object, object, None]) -> AsyncIterator[None]:
    """Run a task for the length of a block. If it fails, the loop's exception handler hears."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or task.result())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


class Alarm:
    """Lets a task sleep, with no polling, until it has work."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, until: float | None = None) -> bool:
        """Return True once it has rung since the last wait, or False at loop time `until`."""
        try:
            async with asyncio.timeout_at(until):
                await self._rung.wait()
        except TimeoutError:
            return False
        self._rung.clear()
        return True
