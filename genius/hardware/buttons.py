"""The buttons: edges from any thread in, debounced presses on the loop out."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial

from gpiozero import Factory, InputDevice

from genius.game.events import FoundDown, Pressed, Released
from genius.game.parts import Button
from genius.hardware.debounce import Debouncer

ButtonEvent = Pressed | Released | FoundDown
OLDEST_EDGE_MS = 1000


class Buttons:
    def __init__(
        self,
        pins: Mapping[Button, int],
        factory: Factory,
        report: Callable[[ButtonEvent], None],
        cleanup: ExitStack,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._factory = factory
        self._report = report
        self._edges: deque[tuple[Button, float, bool]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._unheard: set[Button] = set()
        # Not gpiozero's Button, each of which adds a thread that wakes ten times a second.
        self._inputs = {
            button: cleanup.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
            for button, pin in pins.items()
        }
        # A pin holds its callback weakly.
        self._callbacks = {button: partial(self._on_edge, button) for button in pins}
        self._debouncers: dict[Button, Debouncer] = {}
        for button, device in self._inputs.items():
            device.pin.edges = "both"
            device.pin.when_changed = self._callbacks[button]
            self._debouncers[button] = Debouncer(device.is_active)
            if self._debouncers[button].down:
                self._loop.call_soon(report, FoundDown(button))
        cleanup.callback(self._stop)

    def alive(self) -> bool:
        """False once a pin has changed with no edge to tell of it, at two calls running."""
        self._update()
        before, self._unheard = self._unheard, set(filter(self._has_moved, self._inputs))
        return not before & self._unheard

    def _has_moved(self, button: Button) -> bool:
        """Whether the pin differs from what its last edge said."""
        return bool(self._inputs[button].is_active != self._debouncers[button].level)

    def _on_edge(self, button: Button, ticks: float, state: int) -> None:
        # This may be a thread that all buttons share: only hand over.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks) * 1000
        at = self._loop.time() * 1000 - min(max(age, 0), OLDEST_EDGE_MS)
        self._edges.append((button, at, not state))
        self._loop.call_soon_threadsafe(self._update)

    def _update(self, due: float = 0) -> None:
        """Replay the edges at their own times, so that a busy loop loses no tap."""
        while self._edges and self._debouncers:
            button, at, level = self._edges.popleft()
            self._unheard.discard(button)
            self._settle(at)
            self._debouncers[button].edge(at, level)
        now = max(due, self._loop.time() * 1000)
        for button, state in self._debouncers.items():
            # The edge that ends a spike may still be on its way here.
            if state.deadline <= now and self._has_moved(button):
                state.edge(now, not state.level)
        self._settle(now)
        if self._timer:
            self._timer.cancel()
        due = min((state.deadline for state in self._debouncers.values()), default=float("inf"))
        if due < float("inf"):
            self._timer = self._loop.call_at(due / 1000, self._update, due)

    def _settle(self, now: float) -> None:
        due = [
            (state.deadline, b) for b, state in self._debouncers.items() if state.deadline <= now
        ]
        for _, button in sorted(due):
            state = self._debouncers[button]
            state.settle()
            self._report(Pressed(button) if state.down else Released(button))

    def _stop(self) -> None:
        self._debouncers.clear()
        for device in self._inputs.values():
            device.pin.when_changed = None
