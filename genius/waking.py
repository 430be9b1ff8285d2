"""Lets a task sleep, with no polling, until it has work."""

import asyncio


class Alarm:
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
