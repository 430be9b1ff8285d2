"""`genius config`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

import msgspec

from genius.cli import add_config, add_json
from genius.cli.common import print_json
from genius.errors import SettingsError
from genius.settings import Settings, load


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary in (
        ("check", "say whether the settings can be used, and if not, why"),
        ("show", "print every setting, defaults included, as TOML"),
    ):
        action = actions.add_parser(name, help=summary, description=summary)
        add_config(action)
        add_json(action)


def run(args: Namespace) -> None:
    try:
        loaded = load(args.config)
    except SettingsError as error:
        if args.json:
            print_json({"ok": False, "error": str(error)})
        raise
    if args.action == "show":
        table = _as_written(loaded.settings)
        print(json.dumps(table, indent=2) if args.json else "\n".join(_toml(table)))
    elif args.json:
        print_json({"ok": True, "file": str(loaded.path)})
    elif loaded.path.exists():
        print(f"{loaded.path} is good.")
    else:
        print(f"There is no {loaded.path}, so the defaults apply.")


def _as_written(settings: Settings) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(settings)
    table["paths"]["backup"] = str(settings.backup)
    table["modes"] = {
        name: msgspec.structs.asdict(mode.look) | msgspec.structs.asdict(mode.rules)
        for name, mode in settings.modes.items()
    }
    return table


def _toml(table: dict[str, Any], name: str = "") -> Iterator[str]:
    """TOML has no null, so a key that is not set is left out. Its other values are JSON's."""
    values = {k: v for k, v in table.items() if v is not None and not isinstance(v, dict)}
    if name and values:
        yield f"\n[{name}]"
    yield from (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml(value, f"{name}.{key}" if name else key)
