"""Standard input for asyncio. Only a thread can wait on a pipe, a file and a Windows console."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def chunks() -> AsyncIterator[bytes]:
    """What arrives, until the input ends. Nothing is read before it is asked for."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        data = b""
        # Not sys.stdin.read, whose lock would stop Python from exiting while this waits.
        with suppress(OSError):
            data = os.read(sys.stdin.fileno(), 4096)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(arrived.put_nowait, data)

    while True:
        # Not an executor, whose threads are waited for at exit.
        threading.Thread(target=read, daemon=True).start()
        if not (data := await arrived.get()):
            return
        yield data
