"""What the commands that look after a box have in common."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from genius.settings import (
    APPLICATION,
    SYSTEM_FILE,
    SYSTEM_STATE,
    Loaded,
    Settings,
    load_or_last_good,
)
from genius.settings.schema import Paths

LONGEST_SOCKET_PATH = 103
"""In bytes, on macOS. Linux allows four more."""


def admin_settings(args: Namespace) -> Settings:
    """The settings that the daemon is using: on a machine with no box, the simulator's."""
    loaded = load_or_last_good(args.config)
    if loaded.fault:
        warn(f"Using the last good settings. {loaded.fault}")
    has_box = loaded.path != SYSTEM_FILE or SYSTEM_FILE.exists() or SYSTEM_STATE.exists()
    if has_box or loaded.settings.socket.exists():
        return loaded.settings
    return with_own_paths(loaded)


def with_own_paths(loaded: Loaded) -> Settings:
    """The settings with the user's own data folder in place of the real box's paths."""
    from tempfile import gettempdir

    from platformdirs import user_data_path

    folder = user_data_path(APPLICATION, appauthor=False)
    system = Paths()
    given = system if loaded.path == SYSTEM_FILE else loaded.settings.paths
    if given.database == system.database:
        given = replace(given, database=str(folder / Path(system.database).name), backup=None)
    if given.socket == system.socket:
        socket = folder / Path(system.socket).name
        if len(bytes(socket)) > LONGEST_SOCKET_PATH:
            socket = Path(gettempdir(), f"genius-{crc32(bytes(folder)):08x}.sock")
        given = replace(given, socket=str(socket))
    return replace(loaded.settings, paths=given)


def warn(message: str) -> None:
    print(f"genius: {message}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))
