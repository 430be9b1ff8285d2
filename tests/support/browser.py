"""`genius play` through its WebSocket, and in headless Chromium."""

import json
import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.support.process import PATIENCE_SECONDS, eventually

PADS = ("Green pad", "Red pad", "Yellow pad", "Blue pad")

# Notes each pad as it lights, and each pitch that the page gives its oscillator.
SPY = """
window.lit = [];
window.heard = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, at) { heard.push(hz); set.call(this, hz, at); };
addEventListener("DOMContentLoaded", () => document.querySelectorAll(".pad").forEach((pad, n) => {
  let was = false;
  new MutationObserver(() => {
    const is = ["--main-lit", "--second-lit"].some((led) => +pad.style.getPropertyValue(led));
    if (is && !was) lit.push(n);
    was = is;
  }).observe(pad, { attributeFilter: ["style"] });
}));
"""


def address_of(process):
    def printed():
        assert process.popen.poll() is None, process.log.read_text()
        return re.search(r"Play at (\S+)\n", process.log.read_text())

    return eventually(printed)[1]


def open_box(url, **options):
    return connect(f"ws://{urlsplit(url).netloc}/box", proxy=None, **options)


def view_where(socket, wanted):
    while not wanted(view := json.loads(socket.recv(PATIENCE_SECONDS))):
        pass
    return view


@contextmanager
def chromium():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


class Player:
    """Knows only what the page shows."""

    def __init__(self, browser, url, **context):
        self.page = browser.new_page(**context)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: self.errors.append(message.text))
        self.page.add_init_script(SPY)
        self.page.goto(url)
        self.see("Pads:", "#note")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def see(self, text, where="#text"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=PATIENCE_SECONDS * 1000)

    def watch(self, level):
        """Wait for a level's turn, and give the pads that lit."""
        self.see(re.compile(rf"Level {level}\b.*Your turn", re.S))
        return self.page.evaluate("lit")[-level:]
