"""The daemon as a process: its loop, its signals, its log, and systemd."""

import asyncio
import logging
import os
import selectors
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


def start_logging() -> None:
    """Log to the journal under systemd, and to stderr elsewhere."""
    handler: logging.Handler = logging.StreamHandler()
    stderr = os.fstat(2)
    if os.environ.get("JOURNAL_STREAM") == f"{stderr.st_dev}:{stderr.st_ino}":
        with suppress(ImportError):
            from systemd.journal import JournalHandler

            handler = JournalHandler(SYSLOG_IDENTIFIER="genius")
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[handler])
    logging.getLogger("genius").setLevel(logging.INFO)


def notify(message: str) -> None:
    """Tell systemd something, if it is listening."""
    if "NOTIFY_SOCKET" not in os.environ:
        return
    try:
        import systemd.daemon

        systemd.daemon.notify(message)
    except (ImportError, OSError) as error:  # It raises once the socket has gone.
        log.warning("Cannot tell systemd %s: %s", message, error)


async def feed_watchdog(alive: Callable[[], bool]) -> None:
    """Being a task, this also stops when the loop does."""
    microseconds = int(os.environ.get("WATCHDOG_USEC", 0))
    while microseconds:
        if alive():
            notify("WATCHDOG=1")
        else:
            log.error("The buttons have stopped reporting; leaving the watchdog unfed.")
        await asyncio.sleep(microseconds / 1e6 / 3)


def run(main: Coroutine[object, object, T], stop: Callable[[], object] | None = None) -> T:
    """Run a loop until `main` ends. A signal calls `stop` or, without one, cancels `main`."""
    # The worker threads must hand the interpreter back well within a press's few milliseconds.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        return asyncio.run(main)
    # epoll rounds each timeout up to a millisecond, which would double the wait for a press to
    # settle. select takes microseconds.
    with asyncio.Runner(
        loop_factory=lambda: asyncio.SelectorEventLoop(selectors.SelectSelector())
    ) as runner:
        loop = runner.get_loop()
        task = loop.create_task(main)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
            loop.add_signal_handler(number, stop or task.cancel)
        return loop.run_until_complete(task)
