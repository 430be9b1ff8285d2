"""An asyncio loop whose clock jumps, and a worker that needs no thread."""

import asyncio
import selectors
from concurrent.futures import Executor, Future


class JumpingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        ready = super().select(0)
        if not ready:
            assert timeout is not None, "the loop would wait for ever"
            self.now += timeout
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    """Real sockets work on it: time jumps only when none is ready."""

    def __init__(self):
        self.clock = JumpingSelector()
        super().__init__(self.clock)
        # A nanosecond is lost in a float once the clock reads months.
        self._clock_resolution = 1e-7

    def time(self):
        return self.clock.now


class InlineWorker(Executor):
    """Runs each job at once or, while `stalled`, when `resume` is called."""

    def __init__(self):
        self.stalled = False
        self._waiting = []

    def submit(self, job, /, *args):
        future = Future()
        self._waiting.append((future, job, args))
        if not self.stalled:
            self.resume()
        return future

    def resume(self):
        self.stalled = False
        while self._waiting:
            future, job, args = self._waiting.pop(0)
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(*args))
                except Exception as error:
                    future.set_exception(error)
