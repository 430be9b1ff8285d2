"""Fit the Pi's boot files to the settings, and print what changed: boot_files.py BOOT [SETTINGS]

With no settings it takes our lines out of config.txt again.
"""

import os
import re
import sys
from pathlib import Path

BEGIN = "# Begin genius: deploy/install.sh rewrites this block."
END = "# End genius"
BLOCK = re.compile(rf"^{re.escape(BEGIN)}.*?^{END}\n?", re.MULTILINE | re.DOTALL)
SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")

I2C = ["dtparam=i2c_arm=on"]
# Analogue audio uses the same PWM unit.
PWM = ["dtparam=audio=off", "dtoverlay=pwm,pin=12,func=4"]
# Filters in place of a look at the model, so that the card can move to another Pi. On a Pi 5
# enable_uart is about the debug connector. [pi0] takes in the Zero 2 W.
UART = [
    *("[pi0]", "enable_uart=1"),
    *("[pi3]", "enable_uart=1"),
    *("[pi4]", "enable_uart=1"),
    *("[pi5]", "dtoverlay=uart0-pi5"),
    "[all]",
]


def lines_for(settings_file: Path) -> tuple[list[str], bool]:
    """The lines that config.txt needs, and whether the game needs the console's UART."""
    # Imported here because an uninstall has no venv.
    from genius.settings import load

    settings = load(settings_file).settings
    needs = (
        (I2C, settings.parts.has_lcd),
        (PWM, settings.sound.pin == 12),
        (UART, settings.serial.on_header),
    )
    return [line for lines, needed in needs if needed for line in lines], settings.serial.on_header


def with_block(config: str, lines: list[str]) -> str:
    """The text of config.txt with our block holding `lines`. A new block goes last, to win."""
    # [all] ends any filter that the lines above left in force.
    block = "\n".join([BEGIN, "[all]", *lines, END, ""]) if lines else ""
    if BLOCK.search(config) or not block:
        return BLOCK.sub(block, config)
    return config.removesuffix("\n") + "\n" + block


def without_serial_console(cmdline: str) -> str:
    words = cmdline.split()
    kept = [word for word in words if not SERIAL_CONSOLE.fullmatch(word)]
    return cmdline if kept == words else " ".join(kept) + "\n"


def read(path: Path) -> str:
    """Latin-1 carries any byte through unchanged."""
    return path.read_text("latin-1")


def write(path: Path, text: str, change: str) -> None:
    """Replace the file in one step: with half of one, the Pi would not boot."""
    if text == read(path):
        return
    new = path.with_suffix(".new")
    with new.open("w", encoding="latin-1") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    new.replace(path)
    print(f"* Changed {path}: {change}.")


def main(boot: Path, settings_file: Path | None = None) -> None:
    lines, needs_uart = lines_for(settings_file) if settings_file else ([], False)
    config, cmdline = boot / "config.txt", boot / "cmdline.txt"
    summary = " ".join(dict.fromkeys(line for line in lines if "=" in line))
    write(config, with_block(read(config), lines), summary or "took out the lines for Genius")
    if needs_uart:
        write(cmdline, without_serial_console(read(cmdline)), "turned off the serial console")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
