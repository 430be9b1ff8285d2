"""A PCF8574 and an HD44780, modelled from their data sheets and fed the driver's real bytes."""

import errno
from collections.abc import Callable, Sequence

from genius.game.glyphs import GLYPHS, Bitmap
from genius.game.parts import COLUMNS

_RS, _READ, _ENABLE, _BACKLIGHT = 0x01, 0x02, 0x04, 0x08
_LINE = 40
_CHARACTER_OF = {bitmap: character for character, bitmap in GLYPHS.items()}
_ROM_A00 = {0x5C: "¥", 0x7E: "→", 0x7F: "←"}


class LcdModel:
    def __init__(self) -> None:
        self.power_on()

    def power_on(self) -> None:
        """Forget everything, as after a dip in the supply."""
        self._port = 0xFF
        self._four_bit = self._two_lines = self._on = self._in_glyphs = False
        self._half: int | None = None
        self._text = bytearray(b" " * 0x80)
        self._glyphs = bytearray(64)
        self._address = self._shift = 0
        self._step, self._scrolls = 1, False

    @property
    def backlight(self) -> bool:
        return bool(self._port & _BACKLIGHT)

    @property
    def cells(self) -> list[list[str | Bitmap]]:
        """What each cell shows: a character from the ROM, or the bitmap of a custom glyph."""
        return [
            [
                self._cell(self._text[start + (column + self._shift) % _LINE]) if shown else " "
                for column in range(COLUMNS)
            ]
            for start, shown in ((0, self._on), (0x40, self._on and self._two_lines))
        ]

    @property
    def rows(self) -> tuple[str, ...]:
        """The screen as a person would read it."""
        return tuple(
            "".join(c if isinstance(c, str) else _CHARACTER_OF.get(c, "\ufffd") for c in row)
            for row in self.cells
        )

    def write(self, port: int) -> None:
        """Set the PCF8574's eight outputs. The controller takes a nibble as E falls."""
        before, self._port = self._port, port
        if not before & _ENABLE or port & _ENABLE:
            return
        nibble = before >> 4
        if not self._four_bit:
            value = nibble << 4 | 0x0F  # D0-D3 are not wired, and are pulled up.
        elif self._half is None:
            self._half = nibble
            return
        else:
            value, self._half = self._half << 4 | nibble, None
        if not before & _READ:
            (self._data if before & _RS else self._instruction)(value)

    def _cell(self, code: int) -> str | Bitmap:
        if code < 0x10:
            start = code % 8 * 8
            return tuple(self._glyphs[start : start + 8])
        return _ROM_A00.get(code, chr(code) if 0x20 <= code < 0x80 else "\ufffd")

    def _data(self, value: int) -> None:
        if self._in_glyphs:
            self._glyphs[self._address % 64] = value & 0x1F
        else:
            self._text[self._address] = value
            self._shift += self._step * self._scrolls
        self._address = (self._address + self._step) % 0x80

    def _instruction(self, value: int) -> None:
        match value.bit_length():
            case 8 | 7 as size:
                self._in_glyphs, self._address = size == 7, value & (0x7F if size == 8 else 0x3F)
            case 6:
                self._four_bit, self._two_lines = not value & 0x10, bool(value & 0x08)
            case 5 if value & 0x08:
                self._shift += -1 if value & 0x04 else 1
            case 5:
                self._address = (self._address + (1 if value & 0x04 else -1)) % 0x80
            case 4:
                self._on = bool(value & 0x04)
            case 3:
                self._step, self._scrolls = 1 if value & 0x02 else -1, bool(value & 0x01)
            case 2 | 1 as size:
                self._in_glyphs, self._address, self._shift = False, 0, 0
                if size == 1:
                    self._text[:], self._step = b" " * 0x80, 1


class ModelBus:
    """An I2C bus with the model on it, in place of smbus2.SMBus."""

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self.lcd = LcdModel()
        self.address: int | None = 0x27
        self._changed = changed

    def write_byte(self, address: int, value: int, /) -> None:
        self.write_i2c_block_data(address, value, [])

    def write_i2c_block_data(self, address: int, first: int, rest: Sequence[int], /) -> None:
        if address != self.address:
            raise OSError(errno.ENXIO, "No such device or address")
        for port in (first, *rest):
            self.lcd.write(port)
        self._changed()

    def close(self) -> None:
        """There is nothing to release."""
