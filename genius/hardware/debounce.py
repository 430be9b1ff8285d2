"""Debouncing, with no clock of its own. Times are milliseconds.

gpiozero's `bounce_time` is no use here: under lgpio it delays every press by its whole length.
"""

SETTLE_MS = 1.0
"""A level counts once it has stood this long, which no spike does."""
LOCKOUT_MS = 15.0
"""Longer than the 10 ms of chatter, and shorter than the 30 ms of a tap."""


class Debouncer:
    def __init__(self, down: bool) -> None:
        self.down = down
        self.level = down
        """What the pin last read, chatter and all."""
        self._level_since = self._changed_at = float("-inf")

    @property
    def deadline(self) -> float:
        """When `down` will follow the level, if that stays as it is."""
        if self.level == self.down:
            return float("inf")
        return max(self._level_since + SETTLE_MS, self._changed_at + LOCKOUT_MS)

    def edge(self, at: float, level: bool) -> None:
        self.level, self._level_since = level, at

    def settle(self) -> None:
        """Let `down` follow the level. Call this once `deadline` has come."""
        self._changed_at = self.deadline
        self.down = self.level
