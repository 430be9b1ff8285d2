"""The connected peers. Every transport hands its connections to `Hub.serve`."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Protocol

from genius.game import words
from genius.game.events import Peer, Request, Say, Start, Stop
from genius.game.kiosk import Kiosk
from genius.remote.framer import Framer, Line
from genius.remote.protocol import error, interpret

MOST_PEERS = 32
MOST_UNREAD = 16 * 1024
"""Bytes that may wait for a peer. Past that it loses whole lines until it reads again."""
CHUNK = 512
BREATH_SECONDS = 0.0005
"""The pause after each line and each chunk, which leaves the loop to the game under a flood."""
START_SECONDS = 0.05


class Outlet(Protocol):
    """The part of asyncio.WriteTransport that the hub needs. `write` must not block."""

    def write(self, data: bytes, /) -> None: ...

    def get_write_buffer_size(self) -> int: ...

    def is_closing(self) -> bool: ...


class Inlet(Protocol):
    """The part of asyncio.StreamReader that the hub needs. It gives b"" once the peer has gone."""

    async def read(self, most: int, /) -> bytes: ...


OwnerCommand = Callable[[Inlet, Callable[[str], None]], Awaitable[None]]
"""Takes the connection's inlet and a function that sends it a line."""


class Hub:
    def __init__(self, kiosk: Kiosk, request: Callable[[Request], None]) -> None:
        self._kiosk, self._request = kiosk, request
        self._outlets: dict[Peer, Outlet] = {}
        self._numbers = count(1)

    def __len__(self) -> int:
        return len(self._outlets)

    def say(self, say: Say) -> None:
        for peer, outlet in self._outlets.items():
            if say.peer in (None, peer):
                _send(outlet, say.line)

    async def serve(
        self, inlet: Inlet, outlet: Outlet, owner: Mapping[str, OwnerCommand] | None = None
    ) -> None:
        """Talk to one peer until it goes. Only the local socket has `owner` commands."""
        setup = self._kiosk.setup
        if len(self) >= MOST_PEERS:
            _send(outlet, error(setup, words.FULL))
            return
        peer = next(self._numbers)
        self._outlets[peer] = outlet
        try:
            _send(outlet, f"hello {setup.words(words.HELLO)}")
            framer = Framer()
            while (lines := await _read(inlet, framer)) is not None:
                for line in lines:
                    if owner and line and line in owner:
                        await owner[line](inlet, lambda reply: _send(outlet, reply))
                    else:
                        await asyncio.sleep(self._obey(line, peer, outlet))
                if not lines:
                    await asyncio.sleep(BREATH_SECONDS)
        finally:
            del self._outlets[peer]
            self._request(Stop(peer))

    def _obey(self, line: Line, peer: Peer, outlet: Outlet) -> float:
        """Act on a line, and give the seconds to wait before the next."""
        setup = self._kiosk.setup
        if line is None:
            _send(outlet, error(setup, words.LONG_LINE))
        elif isinstance(meaning := interpret(line, peer, setup, self._kiosk.tables), list):
            _send(outlet, *meaning)
            return BREATH_SECONDS * len(meaning)
        else:
            self._request(meaning)
            if isinstance(meaning, Start):
                return START_SECONDS
        return BREATH_SECONDS


def _send(outlet: Outlet, *lines: str) -> None:
    if not outlet.is_closing() and outlet.get_write_buffer_size() < MOST_UNREAD:
        with suppress(OSError):  # The inlet will tell of it.
            outlet.write("".join(f"{line}\r\n" for line in lines).encode())


async def _read(inlet: Inlet, framer: Framer) -> list[Line] | None:
    """The lines that the next bytes, or a silence, complete; None once the peer has gone."""
    loop, due = asyncio.get_running_loop(), framer.deadline
    silence = asyncio.timeout_at(due / 1000 if due < float("inf") else None)
    try:
        async with silence:
            data = await inlet.read(CHUNK)
    except OSError:
        return framer.feed(due) if silence.expired() else None
    return framer.feed(loop.time() * 1000, data or b"\n") or ([] if data else None)
