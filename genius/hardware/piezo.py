"""The piezo."""

import logging
from contextlib import ExitStack, closing
from pathlib import Path

from gpiozero import Factory, PinPWMError

from genius.errors import HardwareError
from genius.hardware.pwm import HardwareWave, SoftwareWave, Wave, find_channel
from genius.settings.schema import Sound

log = logging.getLogger(__name__)


class NoWave:
    """Stands in for a piezo that cannot be driven."""

    def play(self, hz: int, duty: float) -> None: ...

    def pause(self) -> None: ...

    rest = close = pause


class Piezo:
    def __init__(
        self, sound: Sound, factory: Factory, sysfs: Path | None, cleanup: ExitStack
    ) -> None:
        # A square wave is loudest at half duty, and lgpio knows only whole percents.
        self._duty = 0 if sound.mute else -(-sound.volume // 2) / 100
        self._hz = 0
        self._resting = True
        self._wave: Wave
        try:
            channel = find_channel(sound.pin, sysfs) if sysfs else None
            self._wave = HardwareWave(channel) if channel else SoftwareWave(sound.pin, factory)
            self.health = f"ok, {'hardware' if channel else 'software'} PWM"
        except (HardwareError, OSError, PinPWMError) as error:
            self._wave = NoWave()
            self.health = f"silent: {str(error) or 'the pin factory has no PWM'}"
            log.warning("The piezo is %s", self.health)
        if not self._duty:
            self.health += ", muted"
        cleanup.enter_context(closing(self._wave))
        self._wave.rest()

    def sound(self, hz: int) -> None:
        """Sound a pitch; 0 is silence."""
        self._hz = hz
        if hz and self._duty:
            self._wave.play(hz, self._duty)
        elif self._resting:
            self._wave.rest()
        else:
            self._wave.pause()

    def rest(self, resting: bool) -> None:
        """While the box rests, a silent piezo runs no PWM."""
        if resting != self._resting:
            self._resting = resting
            self.sound(self._hz)
