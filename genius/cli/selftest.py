"""`genius selftest`."""

import asyncio
import os
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, suppress
from tempfile import TemporaryDirectory

from genius import service
from genius.cli.common import admin_settings
from genius.errors import GeniusError
from genius.remote.ask import NotRunningError, ask
from genius.settings import Settings


def configure(parser: ArgumentParser) -> None:
    """It has no options."""


def run(args: Namespace) -> int:
    settings = admin_settings(args)
    with ExitStack() as cleanup:
        with suppress(NotRunningError):
            cleanup.enter_context(ask(settings.socket, "lend"))
            print("Borrowed the hardware from the running service, which gets it back afterwards.")
        # lgpio makes a FIFO in the working directory.
        cleanup.enter_context(chdir(cleanup.enter_context(TemporaryDirectory())))
        try:
            faults = service.run(_test(settings))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
    print("\nTo put right:" if faults else "\nEverything works.")
    for fault in faults:
        print(f"- {fault[0].upper()}{fault[1:]}")
    return 1 if faults else 0


async def _test(settings: Settings) -> list[str]:
    from genius.hardware.board import real_board
    from genius.selftest import SelfTest

    loop, answers = asyncio.get_running_loop(), asyncio.StreamReader()

    def read_stdin() -> None:
        if data := os.read(0, 1024):
            answers.feed_data(data)
        else:
            loop.remove_reader(0)
            answers.feed_eof()

    async def ask_builder(question: str) -> str:
        print(question, end="", flush=True)
        if line := await answers.readline():
            return line.decode(errors="replace").strip().lower()
        raise GeniusError("The self-test needs answers. Run it in a terminal, as with ssh -t.")

    board = real_board()
    loop.add_reader(0, read_stdin)
    with ThreadPoolExecutor(1) as worker:
        test = SelfTest(settings, board, worker, ask_builder, lambda text: print(text, flush=True))
        await test.run()
    return test.faults
