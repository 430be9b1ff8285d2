"""The simulator, the transports and the kit, each with a small and a large job."""

import json
import os
import socket
import subprocess
import time
import tty
from functools import partial

from tests.bench.processes import time_of
from tests.bench.report import heading, median, row
from tests.support.browser import address_of, open_box, view_where
from tests.support.process import GENIUS, Process


def timed(action, runs=40, pause=0.0):
    samples = []
    for _ in range(runs):
        time.sleep(pause)
        began = time.perf_counter()
        action()
        samples.append((time.perf_counter() - began) * 1000)
    return median(samples)


def time_simulator(folder):
    def start():
        process = Process(folder, command=(*GENIUS, "play", "--port", "0"))
        processes.append(process)
        return address_of(process)

    def click():
        button, title = next(clicks)
        for down in (True, False):
            pages[0].send(json.dumps({"button": button, "down": down}))
        for page in pages:
            view_where(page, lambda view: view["lcd"]["rows"][0].startswith(title))

    processes, starts = [], []
    for _ in range(5):
        starts.append(timed(start, runs=1))
        processes.pop().stop()
    row("genius play, start to address", median(starts), "ms")
    url, clicks = start(), iter([("hard", "HARD"), ("easy", "EASY")] * 40)
    for count in (1, 20):
        pages = [open_box(url, max_queue=None).__enter__() for _ in range(count)]
        row(f"  click to new LCD text, {count} open", timed(click, pause=0.1), "ms")
        for page in pages:
            page.close()
    processes.pop().stop()


def time_lines(name, descriptor):
    def ask(line, last):
        os.write(descriptor, line)
        heard = b""
        while not heard.endswith(last):
            heard += os.read(descriptor, 65536)

    ask(b"ping\n", b"ok ping\r\n")
    for what, line, last in (
        ("ping", b"ping\n", b"ok ping\r\n"),
        ("modes", b"modes\n", b"ok modes\r\n"),
        ("a line of 4,000 pads", b"1234" * 1000 + b"\n", b"start.\r\n"),
    ):
        row(f"{name}, {what}", timed(lambda a=line, b=last: ask(a, b), pause=0.02), "ms")


def time_transports(folder):
    near, far = os.openpty()
    tty.setraw(far)
    process = Process(folder, f'[serial]\nport = "{os.ttyname(far)}"')
    process.connect()
    os.read(near, 1000)
    with socket.socket(socket.AF_UNIX) as local:
        local.connect(str(process.socket))
        time_lines("Local socket", local.fileno())
    time_lines("Serial, on a pty", near)
    client = (*GENIUS, "remote", "--config", process.config)
    ask = partial(subprocess.run, client, input=b"modes\n", check=True, capture_output=True)
    row("echo modes | genius remote", timed(ask, runs=9), "ms")
    process.stop()


def time_kit(folder):
    for box in ("four-button", "full"):
        (folder / "kit.toml").write_text(f'box = "{box}"')
        command = (*GENIUS, "kit", "--out", folder / "kit", "--config", folder / "kit.toml")
        row(f"genius kit, {box}", median([time_of(*command) for _ in range(5)]), "ms")


def run(folder):
    heading("Other interfaces", against="")
    for part in (time_simulator, time_transports, time_kit):
        part(folder)
