"""Waiting for a condition. No test waits for a length of time, since the guest's speed varies."""

import time

PATIENCE = 90
"""Seconds. Only a failing test waits this long."""


def until(condition, seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.2)
    return value
