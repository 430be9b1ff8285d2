"""A gpiozero pin factory on the kernel's GPIO character device.

lgpio's own edge detection polls 1,400 times a second. Here the running asyncio loop blocks on each
line's descriptor instead, through gpiod. lgpio is loaded only for a pin that needs software PWM.
"""

import asyncio
from pathlib import Path
from typing import Any, ClassVar

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from genius.errors import HardwareError

CONSUMER = "genius"
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}


def find_chip() -> Path | None:
    """The header's chip, by its label: on a Pi 5 its number differs between kernels."""
    refusal = None
    for path in sorted(Path("/dev").glob("gpiochip*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label.startswith("pinctrl-"):
                    return path.resolve()
        except PermissionError:
            refusal = f"No permission to open {path}. Join the gpio group, and log in again."
    if refusal:
        raise HardwareError(refusal)
    return None


def holder(chip: Path, pin: int) -> str | None:
    """Who has claimed a line."""
    with gpiod.Chip(str(chip)) as opened:
        info = opened.get_line_info(pin)
    return (info.consumer or "the kernel") if info.used else None


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        super().__init__()
        self.chip = chip
        self.pin_class = KernelPin


class LgpioLine:
    """An output with software PWM."""

    _waves: ClassVar[dict["LgpioLine", tuple[float, int]]] = {}
    """The frequency and percent of each line that lgpio's one thread runs, oldest first."""

    def __init__(self, chip: Path, pin: int) -> None:
        try:
            import lgpio
        except (ImportError, OSError) as error:
            raise HardwareError(
                f"software PWM on GPIO{pin} needs lgpio, which did not load ({error}). "
                "Install python3-lgpio, and run from a folder that you can write to."
            ) from None
        self._lgpio, self._pin = lgpio, pin
        self._handle = lgpio.gpiochip_open(int(chip.name.removeprefix("gpiochip")))
        lgpio.gpio_claim_output(self._handle, pin, 0)

    def drive(self, hz: float | None, duty: float) -> None:
        if hz:
            self._waves[self] = (hz, round(duty * 100))
            self._transmit(*self._waves[self])
            return
        if self in self._waves:
            self._stop()
        # Stopping leaves the pin wherever the cycle was.
        self._lgpio.gpio_write(self._handle, self._pin, int(duty > 0))

    def _stop(self) -> None:
        # When lgpio 0.2.2 drops its newest wave it skips the others for 20 ms. It then works out
        # a negative sleep, and about one time in fifty spins on that for good, with all PWM dead.
        # So the newest never stops alone: the others stop first, and start afresh.
        *older, newest = self._waves
        others = older if self is newest else []
        for line in (*others, self):
            line._transmit(0, 0)
        del self._waves[self]
        for line in others:
            line._transmit(*self._waves[line])

    def _transmit(self, hz: float, percent: int) -> None:
        self._lgpio.tx_pwm(self._handle, self._pin, hz, percent)

    def close(self) -> None:
        self.drive(None, 0)
        self._lgpio.gpio_free(self._handle, self._pin)
        self._lgpio.gpiochip_close(self._handle)


class KernelPin(LocalPiPin):  # type: ignore[misc]
    """As much of a pin as InputDevice, OutputDevice and PWMOutputDevice use."""

    def __init__(self, factory: KernelFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._line: gpiod.LineRequest | None = None
        self._pwm: LgpioLine | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._function, self._pull = "input", "floating"
        self._frequency: float | None = None
        self._level = 0.0

    def close(self) -> None:
        # An output stays an output, and low: a floating pin could light a driven lamp.
        self.when_changed = None
        if self._pwm:
            self._pwm.close()
        elif self._line:
            if self._function == "output":
                self._set_state(0)
            self._line.release()
        self._line = self._pwm = self._frequency = None
        self._pull, self._level = "floating", 0

    def _configure(self) -> gpiod.LineRequest:
        settings = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value.INACTIVE)
        if self._function == "input":
            edges = Edge.BOTH if self._loop else Edge.NONE
            settings = gpiod.LineSettings(Direction.INPUT, edges, _BIASES[self._pull])
        if self._line:
            self._line.reconfigure_lines({self._number: settings})
            return self._line
        chip = self.factory.chip
        try:
            self._line = gpiod.request_lines(str(chip), {self._number: settings}, CONSUMER)
        except OSError as error:
            user = holder(chip, self._number)
            cause = f"is in use by {user}" if user else f"cannot be opened: {error.strerror}"
            raise HardwareError(f"GPIO{self._number} {cause}. Run genius doctor.") from None
        return self._line

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._function = value
        self._configure()

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_state(self) -> float:
        if self._line and self._function == "input":
            return self._line.get_value(self._number) is Value.ACTIVE
        return self._level

    def _set_state(self, value: float) -> None:
        self._level = value
        if self._pwm:
            self._pwm.drive(self._frequency, value)
        elif self._line:
            self._line.set_value(self._number, Value.ACTIVE if value else Value.INACTIVE)

    def _get_frequency(self) -> float | None:
        return self._frequency

    def _set_frequency(self, value: float | None) -> None:
        if value and self._line:
            self._line.release()
            self._line = None
            self._pwm = LgpioLine(self.factory.chip, self._number)
        self._frequency = value
        self._set_state(self._level if value else 0)

    def _get_edges(self) -> str:
        return "both"

    def _set_edges(self, value: str) -> None:
        if value != "both":
            super()._set_edges(value)

    def _enable_event_detect(self) -> None:
        self._loop = asyncio.get_running_loop()
        line = self._configure()
        self._loop.add_reader(line.fd, self._read_edges, line)

    def _disable_event_detect(self) -> None:
        if self._loop and self._line:
            self._loop.remove_reader(self._line.fd)
        self._loop = None

    def _read_edges(self, line: gpiod.LineRequest) -> None:
        for event in line.read_edge_events():
            # The kernel stamps edges with the monotonic clock, as the factory's ticks() does.
            rising = event.event_type is event.Type.RISING_EDGE
            self._call_when_changed(event.timestamp_ns / 1e9, rising)
