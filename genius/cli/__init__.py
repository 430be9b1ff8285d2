"""The `genius` command. Each subcommand is a module here, imported only when it is asked for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from genius import __version__
from genius.errors import GeniusError

COMMANDS = {
    "run": "run the box (systemd does this at boot)",
    "play": "play in a browser, on mock pins",
    "status": "show what the running box is doing, and the health of its parts",
    "records": "list, change, export or import the scores",
    "stats": "show games a day, scores by mode, and buttons that may be broken",
    "modes": "list the modes with their rules",
    "config": "check or show the settings",
    "doctor": "find why the box does not work",
    "selftest": "walk through every LED, tone, button and LCD cell",
    "remote": "play or watch from a terminal",
    "kit": "draw the case and the wiring, and list the parts",
    "off": "turn off the lights and the tone that a killed daemon left on",
}


def add_config(parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS) -> None:
    """Accept `--config`, which may stand before or after a subcommand."""
    parser.add_argument(
        "--config",
        type=Path,
        default=default,
        metavar="FILE",
        help="settings file (default: $GENIUS_CONFIG, else /etc/genius/genius.toml)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand: its module has `configure(parser)` and `run(args)`."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="genius", description="A Genius (Simon) box.")
    parser.add_argument("--version", action="version", version=f"genius {__version__}")
    add_config(parser, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description)
        if name in words:
            add_config(command)
            import_module(f"genius.cli.{name}").configure(command)
    args = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status: int | None = import_module(f"genius.cli.{args.command}").run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # As with `| head`. Without this, Python fails again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (GeniusError, OSError) as error:
        print(f"genius: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0
