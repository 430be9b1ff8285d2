"""The header: gpio-sim's side of each line, and the kernel's trace of what was driven."""

import re

from genius.settings import parse

DEFAULTS = parse("")
BUTTONS, LEDS, PIEZO = DEFAULTS.button_pins, DEFAULTS.led_pins, DEFAULTS.sound.pin
TRACE = "/sys/kernel/tracing/instances/pins"
FIRST_LINE = 512
"""The kernel's own number for line 0 of its first chip."""


class Pins:
    def __init__(self, guest):
        self._guest = guest

    def hold(self, button):
        self._guest.run(_pull(button, "down"))

    def release(self, button):
        self._guest.run(_release(button))

    def tap(self, button):
        self._guest.run(f"{_pull(button, 'down')}; sleep 0.05; {_release(button)}")

    def lit(self):
        """The pins of the LEDs that are on."""
        files = " ".join(f"/run/pins/sim_gpio{pin}/value" for pin in LEDS)
        levels = self._guest.run(f"cat {files}").split()
        return {pin for pin, level in zip(LEDS, levels, strict=True) if level == "1"}

    def start_trace(self):
        self._guest.run(
            f"cd {TRACE}; : >trace; echo 'get == 0' >events/gpio/gpio_value/filter;"
            "echo 1 >events/gpio/gpio_value/enable"
        )

    def driven(self, pin):
        """Each level that has been written to a pin since `start_trace`, with its time."""
        lines = self._guest.attempt(f"grep -F ': {FIRST_LINE + pin} set' {TRACE}/trace").out
        found = re.findall(r"([\d.]+): gpio_value: \d+ set (\d)", lines)
        return [(float(seconds), int(level)) for seconds, level in found]


def _pull(button, way):
    return f"echo pull-{way} >/run/pins/sim_gpio{BUTTONS[button]}/pull"


def _release(button):
    # The pause keeps the next press from being taken for chatter.
    return f"{_pull(button, 'up')}; sleep 0.05"
