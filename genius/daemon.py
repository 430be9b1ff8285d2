"""One loop: an event goes to the game, and its effects go to the parts."""

import asyncio
import json
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from importlib import import_module
from typing import Any

from genius import __version__, service
from genius.errors import HardwareError
from genius.game.events import Count, Event, Lights, Save, Say, Screen, Start, Stopping, Tone
from genius.game.kiosk import Setup
from genius.game.machine import Machine
from genius.game.words import BUSY, Words
from genius.hardware.board import Board
from genius.hardware.rig import Rig, open_rig
from genius.health import Health
from genius.records.keeper import Keeper
from genius.remote.hub import CHUNK, Hub, Inlet
from genius.remote.local import listen
from genius.remote.protocol import error
from genius.settings import Settings
from genius.tasks import background

log = logging.getLogger(__name__)

LOGGED = ("game", "level", "miss", "out", "over", "saved", "unsaved")

Reply = Callable[[str], None]


def game_setup(settings: Settings, stale: bool = False) -> Setup:
    return Setup(
        words=Words(settings.language),
        box=settings.parts,
        modes=settings.modes,
        menu=settings.menu,
        table_size=settings.table_size,
        blocklist=settings.blocklist,
        sleep_ms=settings.sleep_minutes * 60_000,
        octave=settings.octave,
        settings_are_stale=stale,
    )


class Daemon:
    def __init__(
        self,
        settings: Settings,
        board: Board,
        seed: int | None = None,
        settings_fault: str = "",
        new_worker: Callable[[], Executor] = lambda: ThreadPoolExecutor(1),
    ) -> None:
        self._settings, self._board, self._new_worker = settings, board, new_worker
        seed = int.from_bytes(os.urandom(8)) if seed is None else seed
        self.machine = Machine(game_setup(settings, bool(settings_fault)), seed, now=0)
        self.health = Health()
        fault = f"running on the last good ones. {settings_fault}"
        self.health.set("settings", fault if settings_fault else "ok")
        self.hub = Hub(self.machine.kiosk, self._handle)
        self._rig: Rig | None = None
        self._hardware = AsyncExitStack()
        self._timer: asyncio.TimerHandle | None = None
        self._born: float | None = None
        self._stopping = asyncio.Event()
        self._failure: BaseException | None = None

    def stop(self) -> None:
        self._stopping.set()

    async def run(self, ready: Callable[[], object] = lambda: None) -> None:
        """Run until `stop`, or until something fails. Either way, keep the scores and go dark."""
        self._loop = loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._on_loop_error)
        owner = {"status": self._status, "reload": self._reload, "lend": self._lend}
        async with AsyncExitStack() as parts:
            parts.callback(setattr, threading, "excepthook", threading.excepthook)
            threading.excepthook = lambda died: loop.call_soon_threadsafe(
                self._fail, died.exc_value
            )
            # The LCD and the disk each have a thread, so that neither waits for the other.
            self._lcd_worker = parts.enter_context(self._new_worker())
            disk_worker = parts.enter_context(self._new_worker())
            self._keeper = Keeper(self._settings, disk_worker, self._handle, self.health)
            await parts.enter_async_context(listen(self._settings.socket, self.hub, owner))
            await self._keeper.sync()
            keeping = asyncio.create_task(self._keeper.run())
            keeping.add_done_callback(lambda task: task.result())
            parts.push_async_callback(asyncio.wait, [keeping])
            parts.callback(self._keeper.close)
            parts.push_async_callback(self._close_hardware)
            await self._open_hardware()
            ready()
            service.notify("READY=1")
            await parts.enter_async_context(background(service.feed_watchdog(self._is_alive)))
            await self._open_transports(parts)
            try:
                await self._stopping.wait()
            finally:
                service.notify("STOPPING=1")
                await self._close_hardware()
        if self._timer:
            self._timer.cancel()
        if self._failure:
            raise self._failure

    def status(self) -> dict[str, Any]:
        kiosk, rig = self.machine.kiosk, self._rig
        stuck = [button.value for button in kiosk.stuck]
        health = {"buttons": f"stuck: {', '.join(stuck)}" if stuck else "ok"}
        if rig:
            health |= {"lcd": rig.display.health, "sound": rig.piezo.health}
        return {
            "version": __version__,
            "state": self.machine.state.name if rig else "lent",
            "mode": kiosk.game.mode.name if kiosk.game else kiosk.selected,
            "level": kiosk.game.level if kiosk.game else None,
            "lcd": self.machine.state.rows(),
            "stuck": stuck,
            "peers": len(self.hub),
            "health": health | self.health.parts,
        }

    def _handle(self, event: Event | None = None, due: float = 0) -> None:
        if isinstance(event, Start) and not self._rig:
            self.hub.say(Say(error(self.machine.kiosk.setup, BUSY), event.peer))
            return
        # The game's clock stands at 0 until there are lights for its power-on show.
        now = 0 if self._born is None else max(due, (self._loop.time() - self._born) * 1000)
        try:
            for effect in self.machine.handle(now, event):
                match effect:
                    case Lights() | Tone() | Screen() if self._rig:
                        self._rig.apply(effect)
                    case Save() | Count():
                        self._keeper.submit(effect)
                    case Say(line):
                        self.hub.say(effect)
                        if line.startswith(LOGGED):
                            log.info("%s", line)
        except Exception as failure:
            self._fail(failure)
        if self._timer:
            self._timer.cancel()
        if self._born is not None and (due := self.machine.deadline) < float("inf"):
            self._timer = self._loop.call_at(self._born + due / 1000, self._handle, None, due)

    async def _open_hardware(self) -> None:
        rig = open_rig(self._settings, self._board, self._lcd_worker, self._handle)
        self._rig = await self._hardware.enter_async_context(rig)
        if self._born is None:
            self._born = self._loop.time()
        for output in self.machine.outputs:
            self._rig.apply(output)
        self._handle()

    async def _close_hardware(self) -> None:
        self._rig = None
        self._handle(Stopping())
        await self._hardware.aclose()

    async def _open_transports(self, parts: AsyncExitStack) -> None:
        serial, bluetooth = self._settings.serial, self._settings.bluetooth
        wanted = {"serial": serial.port and serial, "bluetooth": bluetooth.enabled and bluetooth}
        for name, settings in wanted.items():
            if settings:
                # Off the loop, so that a press does not wait for these imports.
                module = await self._loop.run_in_executor(
                    self._lcd_worker, import_module, f"genius.remote.{name}"
                )
                serving = module.serve(settings, self.hub, partial(self.health.set, name))
                await parts.enter_async_context(background(serving))

    def _is_alive(self) -> bool:
        return self._rig is None or self._rig.buttons.alive()

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "handle" in context:
            self._fail(context.get("exception"))
        else:
            loop.default_exception_handler(context)

    def _fail(self, failure: BaseException | None) -> None:
        """Stop, for systemd to start afresh: a daemon with a dead part would only look alive."""
        self._failure = self._failure or failure
        self.stop()

    async def _status(self, inlet: Inlet, reply: Reply) -> None:
        reply(f"status {json.dumps(self.status())}")

    async def _reload(self, inlet: Inlet, reply: Reply) -> None:
        self._keeper.reload()
        reply("reload")

    async def _lend(self, inlet: Inlet, reply: Reply) -> None:
        """Give up the hardware until this connection ends, however it ends."""
        if not self._rig:
            reply("error the hardware is already lent.")
            return
        await self._close_hardware()
        reply("lend")
        try:
            while await inlet.read(CHUNK):
                pass
        except OSError:
            pass
        # A borrower that was killed may drop its socket a moment before its pins.
        await asyncio.sleep(0.2)
        try:
            if not self._stopping.is_set():
                await self._open_hardware()
        except HardwareError as failure:
            self._fail(failure)
