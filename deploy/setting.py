"""Print or set one key of a settings file, and keep its comments: setting.py FILE TABLE.KEY [VALUE]

The installer needs this before there is a venv, so it uses only the standard library.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path


def with_value(text: str, table: str, key: str, value: str) -> str:
    """The TOML `text` with one key set to the TOML `value`, and no other change of meaning."""
    wanted = tomllib.loads(text)
    wanted[table] = wanted.get(table, {}) | tomllib.loads(f"{key} = {value}")
    for edited in _edits(text, table, key, value):
        try:
            if tomllib.loads(edited) == wanted:
                return edited
        except tomllib.TOMLDecodeError:
            continue
    raise ValueError(f"cannot edit [{table}] as it is written. Set {key} = {value} there yourself.")


def _edits(text: str, table: str, key: str, value: str) -> Iterator[str]:
    """Edits that may do it, neatest first: over the key's line, under its table, at the end."""
    line = f"{key} = {value}"
    yield text
    for old in re.finditer(rf"^[ \t#]*{key}[ \t]*=.*", text, re.MULTILINE):
        yield text[: old.start()] + line + text[old.end() :]
    for header in re.finditer(rf"^[ \t]*\[[ \t]*{table}[ \t]*\].*", text, re.MULTILINE):
        yield f"{text[: header.end()]}\n{line}{text[header.end() :]}"
    yield f"{text}\n[{table}]\n{line}\n"


def main(file: str, name: str, value: str | None = None) -> None:
    text = Path(file).read_text("utf-8-sig")
    table, key = name.split(".")
    if not isinstance(keys := tomllib.loads(text).get(table, {}), dict):
        raise ValueError(f"{table}: expected a table. Write [{table}] above its keys.")
    if value is None:
        print(str(keys.get(key, "")).lower())
    else:
        Path(file).write_text(with_value(text, table, key, value), "utf-8")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except ValueError as error:
        sys.exit(str(error))
