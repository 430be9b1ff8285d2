"""The baseline: a box that uses the libraries as their docs suggest."""

import signal
import time

from gpiozero import LED, Button, TonalBuzzer
from gpiozero.tones import Tone
from RPLCD.i2c import CharLCD

BUTTONS = (4, 5, 6, 7, 8, 9, 10, 11, 16, 17)
HZ = (415, 310, 252, 209)


class StockBox:
    def __init__(self, pins=None):
        self.buttons = [Button(pin, bounce_time=0.01, pin_factory=pins) for pin in BUTTONS]
        self.leds = [LED(pin, pin_factory=pins) for pin in range(20, 28)]
        self.buzzer = TonalBuzzer(12, octaves=2, pin_factory=pins)
        self.lcd = CharLCD("PCF8574", 0x27, cols=16, rows=2, auto_linebreaks=False)
        self.letter = 0
        for pad in range(4):
            self.buttons[pad].when_pressed = lambda _, pad=pad: self.light(pad)
            self.buttons[pad].when_released = lambda _, pad=pad: self.dark(pad)
        self.buttons[BUTTONS.index(11)].when_pressed = self.next_letter
        self.show("G E N I U S", "Memory game")

    def light(self, pad):
        self.leds[pad].on()
        self.buzzer.play(Tone(frequency=HZ[pad]))

    def dark(self, pad):
        self.leds[pad].off()
        self.buzzer.stop()

    def play(self, pads, lit, gap):
        for pad in pads:
            self.light(pad)
            time.sleep(lit)
            self.dark(pad)
            time.sleep(gap)

    def next_letter(self):
        self.letter = (self.letter + 1) % 26
        self.show(f"Initials:    {chr(65 + self.letter)}AA", "PREV NEXT OK ^")

    def show(self, *rows):
        for row, text in enumerate(rows):
            self.lcd.cursor_pos = (row, 0)
            self.lcd.write_string(text.ljust(16))


def main():
    from systemd.daemon import notify

    box = StockBox()
    notify("READY=1")
    signal.pause()
    return box
