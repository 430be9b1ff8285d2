"""The page, in a real browser."""

import pytest

from tests.support.browser import PADS, Player, address_of, chromium
from tests.support.process import GENIUS, eventually

pytestmark = pytest.mark.needs("chromium")

PLAY = (*GENIUS, "play", "--port", "0")
PATIENT = "[modes.easy]\npress_seconds = 60\n[modes.hard]\npress_seconds = 60"
PHONE = {"viewport": {"width": 320, "height": 600}, "has_touch": True, "is_mobile": True}
KEYS = {"EASY": "e", "HARD": "h", "NEXT": "ArrowRight", "OK": "Enter"} | dict(
    zip(PADS, "1w3s", strict=True)
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.mark.parametrize(("mode", "lives", "hand"), [("EASY", 2, "mouse"), ("HARD", 1, "keyboard")])
def test_a_whole_game_and_its_record_after_a_kill(launch, browser, mode, lives, hand):
    def press(*names):
        for name in names:
            player.button(name).click() if hand == "mouse" else player.page.keyboard.press(
                KEYS[name]
            )

    process = launch(PATIENT, command=PLAY)
    player = Player(browser, address_of(process))
    press(mode, "OK")
    (first,) = player.watch(1)
    if mode == "EASY":
        assert player.page.evaluate("heard")[-1] == (415, 310, 252, 209)[first]
    press(PADS[first])
    for _ in range(lives):
        press(PADS[(player.watch(2)[0] + 1) % 4])
        player.see("Wrong pad!")
    player.see("Initials")
    press("NEXT", "OK", "OK", "NEXT", "NEXT", "OK")
    player.see("Place 1    BAC 1")
    assert player.errors == []

    process.popen.kill()
    player.see("The box is off", "#note")
    player.page.close()
    player = Player(browser, address_of(launch(PATIENT, command=PLAY)))
    press(mode)
    player.see(f"{mode}       BAC 1")
    player.page.close()


@pytest.mark.parametrize(("box", "buttons"), [("full", 10), ("six-button", 6), ("four-button", 4)])
def test_each_box_fits_a_phone_and_plays_by_touch_to_a_record(
    launch, browser, genius, box, buttons
):
    toml = f'box = "{box}"\nmenu = ["short"]\n[modes.short]\nwin_at = 1\npress_seconds = 60'
    process = launch(toml, command=PLAY)
    watcher = process.connect()
    player = Player(browser, address_of(process), **PHONE)
    player.button(PADS[0]).tap()
    watcher.expect("turn")
    assert player.page.get_by_role("button").count() == buttons
    assert player.page.locator("#lcd").is_visible() == (box == "full")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 320
    player.button(PADS[int(watcher.shown[0]) - 1]).tap()
    eventually(lambda: "short" in genius("records", "list").out)
    player.page.close()
