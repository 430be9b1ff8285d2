"""Joins a connection and standard input to the pipe or to the full-screen client."""

import asyncio
from collections.abc import AsyncIterator
from typing import Protocol

from genius.client import stdin
from genius.client.connection import Connection, Listener


class Front(Listener, Protocol):
    async def run(self, chunks: AsyncIterator[bytes]) -> None:
        """Take the user's input until there is no more to do."""


async def attend(connection: Connection, front: Front) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            connecting = tasks.create_task(connection.run(front))
            await connection.opened.wait()
            await front.run(stdin.chunks())
            connecting.cancel()
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
