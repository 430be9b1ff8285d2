"""What a settings file can hold, with the defaults."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from genius.game.initials import BLOCKLIST
from genius.game.modes import Mode
from genius.game.parts import BOXES, LED_COLOURS, PADS, Box, BoxName, Button
from genius.game.words import Language

Pin = Annotated[int, Meta(ge=0, le=27)]
FourPins = tuple[Pin, Pin, Pin, Pin]
Percent = Annotated[int, Meta(ge=1, le=100)]
Name = Annotated[str, Meta(min_length=1)]


class Paths(Struct, frozen=True):
    database: Name = "/var/lib/genius/records.db"
    socket: Name = "/run/genius/genius.sock"
    backup: Name | None = None


class Buttons(Struct, frozen=True):
    pads: FourPins = (4, 5, 6, 7)
    easy: Pin = 8
    hard: Pin = 9
    prev: Pin = 10
    next: Pin = 11
    ok: Pin = 16
    reset: Pin = 17


class Leds(Struct, frozen=True):
    main: FourPins = (20, 21, 22, 23)
    second: FourPins = (24, 25, 26, 27)


class Trim(Struct, frozen=True):
    green: Percent = 100
    red: Percent = 100
    yellow: Percent = 100
    blue: Percent = 100


class Brightness(Struct, frozen=True):
    main: Trim = Trim()
    second: Trim = Trim()


class Sound(Struct, frozen=True):
    pin: Pin = 12
    volume: Annotated[int, Meta(ge=0, le=100)] = 100
    mute: bool = False
    # Unset, it is 3 on a box and 0 in the simulator. Higher would pass lgpio's 10 kHz limit.
    octave: Annotated[int, Meta(ge=0, le=3)] | None = None


class Lcd(Struct, frozen=True):
    bus: Annotated[int, Meta(ge=0)] = 1
    address: Annotated[int, Meta(ge=0x03, le=0x77)] | None = None


class Serial(Struct, frozen=True):
    port: str = ""
    baud: Annotated[int, Meta(ge=300, le=4_000_000)] = 9600

    @property
    def on_header(self) -> bool:
        """Whether the port is the UART on GPIO14/15."""
        return self.port in ("auto", "/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class Bluetooth(Struct, frozen=True):
    enabled: bool = False
    name: Annotated[str, Meta(min_length=1, max_length=20)] = "Genius"


class File(Struct, frozen=True):
    """The file as it is written."""

    language: Language = "en"
    box: BoxName = "full"
    menu: tuple[str, ...] | None = None
    table_size: Annotated[int, Meta(ge=1, le=100)] = 5
    calm: bool = False
    sleep_minutes: Annotated[int, Meta(ge=1, le=1440)] = 5
    blocklist: tuple[str, ...] = BLOCKLIST
    paths: Paths = Paths()
    buttons: Buttons = Buttons()
    leds: Leds = Leds()
    brightness: Brightness = Brightness()
    sound: Sound = Sound()
    lcd: Lcd = Lcd()
    serial: Serial = Serial()
    bluetooth: Bluetooth = Bluetooth()
    modes: dict[str, Any] = field(default_factory=dict)


class Settings(File, frozen=True):
    """The file once it is checked, with its menu and modes worked out for its box."""

    menu: tuple[str, ...] = ()
    modes: dict[str, Mode] = field(default_factory=dict)

    @property
    def parts(self) -> Box:
        return BOXES[self.box]

    @property
    def button_pins(self) -> dict[Button, int]:
        """The BCM pin of each button that this box has."""
        pads = dict(zip(PADS, self.buttons.pads, strict=True))
        others = self.parts.buttons[len(PADS) :]
        return pads | {button: getattr(self.buttons, button) for button in others}

    @property
    def led_pins(self) -> tuple[int, ...]:
        """The BCM pin of each LED that this box has."""
        return (self.leds.main + self.leds.second)[: self.parts.leds]

    @property
    def led_percents(self) -> tuple[int, ...]:
        """The brightness of each LED that this box has."""
        trims = (self.brightness.main, self.brightness.second)
        colours = LED_COLOURS[: self.parts.leds]
        return tuple(getattr(trims[led // len(PADS)], colour) for led, colour in enumerate(colours))

    @property
    def pin_users(self) -> list[tuple[int, str]]:
        """Each BCM pin that this box drives or reads, with the key that names it."""
        rows = ("leds.main", "leds.second")
        return [
            *(
                (pin, f"buttons.pads ({button})" if button in PADS else f"buttons.{button}")
                for button, pin in self.button_pins.items()
            ),
            *(
                (pin, f"{rows[led // len(PADS)]} ({LED_COLOURS[led]})")
                for led, pin in enumerate(self.led_pins)
            ),
            (self.sound.pin, "sound.pin"),
        ]

    @property
    def octave(self) -> int:
        """Three up unless set, because a piezo is faint below 2 kHz."""
        return 3 if self.sound.octave is None else self.sound.octave

    @property
    def database(self) -> Path:
        return Path(self.paths.database)

    @property
    def backup(self) -> Path:
        return Path(self.paths.backup or f"{self.paths.database}.backup")

    @property
    def socket(self) -> Path:
        return Path(self.paths.socket)
