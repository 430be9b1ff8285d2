"""Reading an export back, also after a spreadsheet or an editor has saved it."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from genius.errors import RecordsError
from genius.records.fields import BadFieldError, Row, to_score
from genius.records.scores import Score
from genius.settings import Settings

LARGEST_FILE = 64 * 1024 * 1024
REQUIRED = ("id", "mode", "initials", "score")
TITLE_ROWS = 20


def read_scores(path: Path, settings: Settings) -> list[Score]:
    """Every score in the file, or an error that names the first bad line."""
    found: dict[str, tuple[str, Score]] = {}
    try:
        text = _read(path)
        is_json = path.suffix.lower() == ".json" or text.lstrip().startswith(("[", "{"))
        for where, row in (_json_rows if is_json else _csv_rows)(text):
            try:
                score = to_score(row, settings)
            except BadFieldError as error:
                raise BadFieldError(f"{where}: {error}") from None
            first, same = found.setdefault(score.id, (where, score))
            if same != score:
                raise BadFieldError(f"{where}: the id {score.id} is also on {first}. Keep one.")
    except BadFieldError as error:
        raise RecordsError(f"{path}: {error} Nothing was imported.") from None
    return [score for _, score in found.values()]


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFieldError(f"cannot read it: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise BadFieldError(f"it is over {LARGEST_FILE >> 20} MiB. Split it.")
    if b"\0" in data:
        raise BadFieldError("it is not UTF-8 text. Save it as CSV (UTF-8).")
    # Every field is ASCII, so a title or a note in another encoding does no harm.
    return data.decode("utf-8-sig", "replace")


def _json_rows(text: str) -> Iterator[tuple[str, Row]]:
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadFieldError(f"line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise BadFieldError("line 1: this JSON is not a list of scores.") from None
    if not isinstance(items, list):
        raise BadFieldError("line 1: expected a list of scores, as records export writes.")
    # Scores are flat objects, so the nth brace opens the nth score.
    lines = (n for n, line in enumerate(text.split("\n"), 1) for _ in range(line.count("{")))
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise BadFieldError(f"entry {number}: expected an object with {', '.join(REQUIRED)}.")
        row = {key.lower(): "" if value is None else str(value) for key, value in item.items()}
        yield f"line {next(lines)}, entry {number}", row


def _csv_rows(text: str) -> Iterator[tuple[str, Row]]:
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = ([cell.strip() for cell in cells] for cells in reader if "".join(cells).strip())
        try:
            header = next(filter(_is_header, islice(rows, TITLE_ROWS)), None)
            if header is None:
                continue
            names = [name.lower() for name in header]
            for cells in rows:
                where = f"line {reader.line_num}"
                if any(cells[len(names) :]):
                    raise BadFieldError(f"{where}: it has more cells than the header has names.")
                if cells != header:  # Two exports, joined end to end.
                    yield (
                        where,
                        dict(zip(names, (c.removeprefix("'") for c in cells), strict=False)),
                    )
            return
        except csv.Error as error:
            raise BadFieldError(f"line {reader.line_num}: {error}.") from None
    raise BadFieldError(f"line 1: expected a header with {', '.join(REQUIRED)}.")


def _is_header(cells: list[str]) -> bool:
    return {cell.lower() for cell in cells}.issuperset(REQUIRED)
