"""What the owner can do to the scores. Each gives a summary, and can be undone."""

import json
from collections.abc import Sequence

from genius.errors import RecordsError
from genius.records import scores
from genius.records.database import Database
from genius.records.scores import Score


def reset(database: Database, mode: str | None) -> str | None:
    """None if there is nothing to reset."""
    counts = {
        name: count
        for name in ([mode] if mode else scores.stored_modes(database))
        if (count := database.value("SELECT count(*) FROM live WHERE mode = ?", name))
    }
    if not counts:
        return None
    database.write_many("UPDATE eras SET era = era + 1 WHERE mode = ?", [(m,) for m in counts])
    summary = f"reset {_scores(sum(counts.values()))} of {', '.join(counts)}"
    return _note(database, "reset", summary, list(counts))


def delete(database: Database, id: str) -> str:
    score = _find(database, id)
    database.write("UPDATE scores SET deleted = 1 WHERE id = ?", id)
    return _note(database, "delete", f"delete {_describe(score)}", [id])


def rename(database: Database, id: str, initials: str) -> str:
    score = _find(database, id)
    database.write("UPDATE scores SET initials = ? WHERE id = ?", initials, id)
    summary = f"rename {_describe(score)} to {initials}"
    return _note(database, "rename", summary, [score.initials, id])


def merge(database: Database, incoming: Sequence[Score]) -> int:
    """Add the scores whose ids were never seen, behind their equals. Gives how many."""
    known = {id for (id,) in database.rows("SELECT id FROM scores")}
    new = [score for score in incoming if score.id not in known]
    if new:
        first = min(0, scores.arrivals(database)[0]) - 1
        scores.insert(database, new, first, step=-1)
        _note(database, "import", f"import {_scores(len(new))}", [first])
    return len(new)


def undo(database: Database) -> str | None:
    """Take back the latest change that still stands; None if there is none."""
    latest = database.rows("SELECT * FROM changes ORDER BY number DESC LIMIT 1")
    if not latest:
        return None
    number, kind, summary, text = latest[0]
    details = json.loads(text)
    match kind:
        case "delete":
            database.write("UPDATE scores SET deleted = 0 WHERE id = ?", *details)
        case "rename":
            database.write("UPDATE scores SET initials = ? WHERE id = ?", *details)
        case "import":
            # Removed, not marked, so that the file can be imported again.
            database.write("DELETE FROM scores WHERE arrival <= ?", *details)
        case "reset":
            # Scores made since go back with the era, and so are kept.
            modes = [(mode,) for mode in details]
            database.write_many(
                """UPDATE scores SET era = era - 1
                WHERE mode = ?1 AND era = (SELECT era FROM eras WHERE mode = ?1)""",
                modes,
            )
            database.write_many("UPDATE eras SET era = era - 1 WHERE mode = ?", modes)
    database.write("DELETE FROM changes WHERE number = ?", number)
    return f'undo "{summary}"'


def _note(database: Database, kind: str, summary: str, details: list[str] | list[int]) -> str:
    database.write("INSERT INTO changes VALUES (NULL, ?, ?, ?)", kind, summary, json.dumps(details))
    return summary


def _find(database: Database, id: str) -> Score:
    if score := scores.find(database, id):
        return score
    raise RecordsError(f"There is no score with the id {id!r}. See: genius records list --all")


def _describe(score: Score) -> str:
    return f"{score.initials}'s {score.score} in {score.mode}"


def _scores(count: int) -> str:
    return f"{count} score{'' if count == 1 else 's'}"
