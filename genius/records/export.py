"""Scores as CSV and as JSON."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from genius.records.scores import Ranked

COLUMNS = ("id", "mode", "rank", "initials", "score", "played", "remote", "rules", "sequence")

# It starts with a letter, and is not a date such as mar-1.
_SAFE = re.compile(r"(?!(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*-?\d)[a-z].*", re.I)


def as_json(ranked: Iterable[Ranked]) -> str:
    rows = [dict(zip(COLUMNS, _values(row), strict=True)) for row in ranked]
    return msgspec.json.format(msgspec.json.encode(rows)).decode() + "\n"


def as_csv(ranked: Iterable[Ranked]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for rank, score in ranked:
        safe = score._replace(
            id=_as_text(score.id),
            mode=_as_text(score.mode),
            rules=_as_text(score.rules),
            # A spreadsheet may trim a space.
            initials=_as_text(score.initials.replace(" ", "_")),
        )
        writer.writerow(_values((rank, safe), remote="yes" if score.remote else "no"))
    return text.getvalue()


def _values(ranked: Ranked, remote: str = "") -> tuple[object, ...]:
    rank, s = ranked
    return (
        s.id,
        s.mode,
        rank,
        s.initials,
        s.score,
        s.played,
        remote or s.remote,
        s.rules,
        s.sequence,
    )


@lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading --- as a formula, or 007 as a number."""
    return cell if _SAFE.fullmatch(cell) else f"'{cell}"
