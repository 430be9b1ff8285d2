"""A square wave on a pin: from the PWM peripheral, or timed in software through gpiozero."""

import os
import struct
import time
from pathlib import Path
from typing import NamedTuple, Protocol

from gpiozero import Factory, PWMOutputDevice

SYSFS = Path("/sys")
PI_5_PWM = "1f00098000.pwm"
CHANNELS = {
    PI_5_PWM: {12: 0, 13: 1, 18: 2, 19: 3},
    "20c000.pwm": {12: 0, 13: 1, 18: 0, 19: 1},
}
"""By the end of the device's name, because the chip's number moves between kernels."""
ROUTING = ("soc*/gpio@*/pwm_pins/brcm,pins", "axi/pcie@*/rp1/gpio@*/pwm_pins/brcm,pins")


class Wave(Protocol):
    def play(self, hz: int, duty: float) -> None: ...

    def pause(self) -> None:
        """Hold the pin low, ready to play again at once."""

    def rest(self) -> None:
        """Hold the pin low at no cost."""

    def close(self) -> None: ...


class SoftwareWave:
    """Not TonalBuzzer, which refuses our low tones and can leave the pin high."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._device = PWMOutputDevice(pin, pin_factory=factory)

    def play(self, hz: int, duty: float) -> None:
        if self._device.frequency != hz:
            self._device.frequency = hz
        self._device.value = duty

    def pause(self) -> None:
        # Stopping lgpio's PWM on one pin stalls the others for 20 ms. Duty 0 does not.
        self._device.off()

    def rest(self) -> None:
        # But at duty 0 lgpio still wakes once a cycle.
        if self._device.frequency:
            self._device.off()
            self._device.frequency = None
            self._device.off()

    def close(self) -> None:
        self.rest()
        self._device.close()


class Channel(NamedTuple):
    chip: Path
    number: int


def find_channel(pin: int, sysfs: Path = SYSFS) -> Channel | None:
    """The PWM channel that the overlay has routed to a pin."""
    tree = sysfs / "firmware/devicetree/base"
    cells = b"".join(path.read_bytes() for pattern in ROUTING for path in tree.glob(pattern))
    routed = [number for (number,) in struct.iter_unpack(">I", cells)] or [12]
    for chip in sorted(sysfs.glob("class/pwm/pwmchip*")):
        for ending, channels in CHANNELS.items():
            if (chip / "device").resolve().name.endswith(ending) and pin in routed:
                return Channel(chip, channels[pin]) if pin in channels else None
    return None


class HardwareWave:
    """The pin is never claimed as a GPIO, which would take it out of PWM mode."""

    def __init__(self, channel: Channel) -> None:
        self._folder = channel.chip / f"pwm{channel.number}"
        if not self._folder.exists():
            (channel.chip / "export").write_text(str(channel.number))
        # udev hands the new files to the gpio group a moment after the export.
        files = [self._folder / name for name in ("period", "duty_cycle", "enable")]
        for _ in range(100):
            if all(os.access(file, os.W_OK) for file in files):
                break
            time.sleep(0.02)
        self._period = int((self._folder / "period").read_text())
        if self._period:
            self.pause()
        self.play(1000, 0)
        self._write("enable", 1)

    def play(self, hz: int, duty: float) -> None:
        period = round(1e9 / hz)
        if period != self._period:
            # The kernel refuses a period below the duty, and any duty while the period is 0.
            if self._period:
                self.pause()
            self._write("period", period)
            self._period = period
        self._write("duty_cycle", round(period * duty))

    def pause(self) -> None:
        self._write("duty_cycle", 0)

    rest = close = pause

    def _write(self, name: str, value: int) -> None:
        (self._folder / name).write_bytes(b"%d" % value)
