"""Finding and reading the settings, and falling back on the last good ones."""

import os
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from genius.errors import SettingsError
from genius.settings.parse import parse
from genius.settings.schema import Paths, Settings

__all__ = ["Settings", "parse"]

APPLICATION = "genius-kiosk"
SYSTEM_FILE = Path("/etc/genius/genius.toml")
SYSTEM_STATE = Path(Paths().database).parent
LARGEST_FILE = 256 * 1024


class Loaded(NamedTuple):
    """Settings and where they came from."""

    settings: Settings
    path: Path
    text: str
    fault: str = ""
    """What is wrong with the file at `path`, when these are the last good settings instead."""


def find(option: Path | None) -> Path:
    """The file named by `--config`, else by GENIUS_CONFIG, else the system's."""
    return option or Path(os.environ.get("GENIUS_CONFIG") or SYSTEM_FILE)


def load(option: Path | None) -> Loaded:
    """Read the settings. Only the system's file may be missing."""
    path = find(option)
    try:
        text = "" if path == SYSTEM_FILE and not path.exists() else _read(path)
        return Loaded(parse(text), path, text)
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None


def load_or_last_good(option: Path | None) -> Loaded:
    """Read the settings or, after a bad edit, those that the daemon last started with."""
    try:
        return load(option)
    except SettingsError as error:
        if good := last_good(option):
            return good._replace(path=find(option), fault=str(error))
        raise


def last_good(option: Path | None) -> Loaded | None:
    """The settings that the daemon last started with."""
    try:
        return load(last_good_file(find(option)))
    except SettingsError:
        return None


def last_good_file(path: Path) -> Path:
    """Where the copy of `path` is kept: with the service's state, or else with the user's."""
    if folder := os.environ.get("STATE_DIRECTORY") or (path == SYSTEM_FILE and SYSTEM_STATE):
        return Path(folder, "last-good.toml")
    from platformdirs import user_state_path

    name = f"last-good-{crc32(bytes(path.absolute())):08x}.toml"
    return user_state_path(APPLICATION, appauthor=False) / name


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(f"cannot read it: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError("it is not UTF-8 text. Save it again as UTF-8.") from None
    if len(text) > LARGEST_FILE:
        raise SettingsError(f"it is over {LARGEST_FILE // 1024} KiB. Is it the right file?")
    return text
