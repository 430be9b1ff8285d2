"""The buttons and lights that a box can have, and the three boxes made of them."""

from enum import StrEnum
from typing import Literal, NamedTuple

COLUMNS = 16
"""Characters in each of the LCD's two rows."""


class Button(StrEnum):
    """A pad is named after its main colour."""

    GREEN = "green"
    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    EASY = "easy"
    HARD = "hard"
    PREV = "prev"
    NEXT = "next"
    OK = "ok"
    RESET = "reset"


PADS = (Button.GREEN, Button.RED, Button.YELLOW, Button.BLUE)
"""In code a pad is its index here, 0-3. People count them 1-4."""

SHORTCUTS = (Button.EASY, Button.HARD)
"""Buttons that stand for a mode."""

LED_COLOURS = PADS + PADS[::-1]
"""An LED is its index here: 0-3 are the pads' main LEDs, 4-7 their second ones."""

LED_HZ = (415, 310, 252, 209, 622, 523, 466, 349)


def pad_of(led: int) -> int:
    """The pad that an LED lights."""
    return led % len(PADS)


class Box(NamedTuple):
    """The parts of a box, and the menu that it has unless its owner sets one."""

    buttons: tuple[Button, ...]
    leds: int
    has_lcd: bool
    menu: tuple[str, ...]


BoxName = Literal["full", "six-button", "four-button"]

_DIFFICULTIES = ("beginner", "medium", "expert", "master")
BOXES: dict[BoxName, Box] = {
    "full": Box(
        tuple(Button),
        leds=8,
        has_lcd=True,
        menu=(*SHORTCUTS, *_DIFFICULTIES, "sprint", "classic-8", "reverse", "by-ear", "add-one"),
    ),
    "six-button": Box(PADS + SHORTCUTS, leds=4, has_lcd=False, menu=("sprint", "sprint-hard")),
    "four-button": Box(PADS, leds=4, has_lcd=False, menu=_DIFFICULTIES),
}
