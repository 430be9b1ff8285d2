"""Storing scores, and ranking them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from genius.game.modes import Mode
from genius.records.database import Database

STEP_LETTERS = "abcdefgh"
"""A sequence is stored as a letter for each LED: a spreadsheet would round a row of digits."""

_BEST_FIRST = "score DESC, initials = '---', arrival DESC"
_ONE_TABLE = "mode = ? AND rules = ? AND remote = ?"


class Score(NamedTuple):
    id: str
    mode: str
    rules: str
    remote: bool
    score: int
    initials: str
    played: str | None
    """UTC, in ISO 8601. None where the clock was not set."""
    sequence: str

    @property
    def table(self) -> tuple[str, str, bool]:
        return self.mode, self.rules, self.remote


Ranked = tuple[int, Score]
_COLUMNS = ", ".join(Score._fields)


def store(database: Database, score: Score) -> None:
    """Add a game's score or, if it is there, change its initials."""
    if not database.write("UPDATE scores SET initials = ? WHERE id = ?", score.initials, score.id):
        insert(database, [score], first=max(0, arrivals(database)[1]) + 1, step=1)


def arrivals(database: Database) -> tuple[int, int]:
    """The lowest and the highest `arrival` in use."""
    low, high = (database.value(f"SELECT {end}(arrival) FROM scores") for end in ("min", "max"))
    return low or 0, high or 0


def insert(database: Database, scores: Sequence[Score], first: int, step: int) -> None:
    modes = dict.fromkeys((score.mode,) for score in scores)
    database.write_many("INSERT OR IGNORE INTO eras VALUES (?, 0)", list(modes))
    database.write_many(
        f"""INSERT INTO scores ({_COLUMNS}, arrival, era)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT era FROM eras WHERE mode = ?2))""",
        [(*score, first + step * index) for index, score in enumerate(scores)],
    )


def find(database: Database, id: str) -> Score | None:
    return next(iter(_select(database, "id = ?", id)), None)


def place(database: Database, score: Score) -> int:
    """Where a game's score stands in its table: 1 is the best."""
    ahead = database.value(
        f"""SELECT count(*) FROM live WHERE {_ONE_TABLE} AND score >= ?4
        AND (-score, initials = '---', -arrival)
            < (-?4, ?5 = '---', -(SELECT arrival FROM scores WHERE id = ?6))""",
        *(*score.table, score.score, score.initials, score.id),
    )
    return int(ahead) + 1


def tables(
    database: Database, modes: Iterable[Mode], remote: bool, size: int
) -> Mapping[str, list[Score]]:
    """The best scores of each mode under its present rules."""
    query = f"{_ONE_TABLE} ORDER BY {_BEST_FIRST} LIMIT ?"
    return {m.name: _select(database, query, m.name, m.rules.version, remote, size) for m in modes}


def everything(database: Database, mode: str | None = None) -> list[Ranked]:
    """Every score that has not been deleted or reset, with its place in its own table."""
    order = f"ORDER BY mode, rules, remote, {_BEST_FIRST}"
    scores = _select(database, f"mode = coalesce(?, mode) {order}", mode)
    by_table = groupby(scores, lambda score: score.table)
    return [ranked for _, table in by_table for ranked in enumerate(table, 1)]


def stored_modes(database: Database) -> list[str]:
    """The modes that have ever had a score, whether or not the settings still have them."""
    return [mode for (mode,) in database.rows("SELECT mode FROM eras")]


def _select(database: Database, condition: str, *values: object) -> list[Score]:
    rows = database.rows(f"SELECT {_COLUMNS} FROM live WHERE {condition}", *values)
    return [Score(*row[:3], bool(row[3]), *row[4:]) for row in rows]  # type: ignore[call-arg]
