"""Named timers on a clock that the caller moves. Times are milliseconds."""

from collections.abc import Callable, Hashable
from enum import Enum, auto


class Exit(Enum):
    """Why a state ends. `machine.TRANSITIONS` says what comes next."""

    DONE = auto()
    ALONE = auto()
    TO_MENU = auto()
    PLAY = auto()
    TEACH = auto()
    REPLAY = auto()
    MISSED = auto()
    ENDED = auto()
    SIGN = auto()


Action = Callable[[], Exit | None]


class Timers:
    """Setting a name again replaces its timer."""

    def __init__(self) -> None:
        self._timers: dict[Hashable, tuple[float, Action]] = {}

    def set(self, name: Hashable, at: float, action: Action) -> None:
        self._timers[name] = (at, action)

    def cancel(self, name: Hashable) -> None:
        self._timers.pop(name, None)

    @property
    def deadline(self) -> float:
        return min((at for at, _ in self._timers.values()), default=float("inf"))

    def fire(self) -> Exit | None:
        """Run the earliest timer."""
        name = min(self._timers, key=lambda name: self._timers[name][0])
        return self._timers.pop(name)[1]()
