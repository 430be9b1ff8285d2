"""The LEDs."""

from collections.abc import Sequence
from contextlib import ExitStack, closing

from gpiozero import Factory, OutputDevice

from genius.hardware.pwm import SoftwareWave

TRIM_HZ = 200
"""Too fast to flicker. lgpio's cost grows with the frequency."""


class PlainLed:
    """Full brightness needs no PWM, and so has none of its cost or delay."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._device = OutputDevice(pin, pin_factory=factory)

    def set(self, lit: bool, resting: bool) -> None:
        self._device.value = lit

    def close(self) -> None:
        self._device.off()
        self._device.close()


class TrimmedLed:
    def __init__(self, pin: int, factory: Factory, percent: int) -> None:
        self._wave = SoftwareWave(pin, factory)
        self._wave.rest()
        self._duty = percent / 100

    def set(self, lit: bool, resting: bool) -> None:
        if resting and not lit:
            self._wave.rest()
        else:
            self._wave.play(TRIM_HZ, self._duty * lit)

    def close(self) -> None:
        self._wave.close()


class Leds:
    def __init__(
        self, pins: Sequence[int], percents: Sequence[int], factory: Factory, cleanup: ExitStack
    ) -> None:
        self._lit: frozenset[int] = frozenset()
        self._resting = True
        self._leds: list[PlainLed | TrimmedLed] = []
        for pin, percent in zip(pins, percents, strict=True):
            led = PlainLed(pin, factory) if percent == 100 else TrimmedLed(pin, factory, percent)
            self._leds.append(cleanup.enter_context(closing(led)))

    def show(self, lit: frozenset[int]) -> None:
        # Off before on, so that two steps are never lit together.
        for led in (*self._lit - lit, *lit - self._lit):
            self._leds[led].set(led in lit, self._resting)
        self._lit = lit

    def rest(self, resting: bool) -> None:
        """While the box rests, a dark LED runs no PWM."""
        if resting != self._resting:
            self._resting = resting
            for index, led in enumerate(self._leds):
                led.set(index in self._lit, resting)
