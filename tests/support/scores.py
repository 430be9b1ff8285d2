"""Stored scores, made without playing."""

from genius.records import scores
from genius.records.scores import Score
from genius.records.store import Store
from genius.settings import parse

MODES = parse("").modes


def score(id, initials="ABC", points=5, mode="easy", **fields):
    rules = MODES[mode].rules.version
    made = Score(id, mode, rules, False, points, initials, "2027-01-31T18:30:05Z", "a" * points)
    return made._replace(**fields)


def store_in(folder, warn=print):
    return Store(folder / "records.db", folder / "records.db.backup", warn)


def add(store, *new):
    """Store scores as games do, oldest first, and keep the backup current."""
    store.write(lambda database: [scores.store(database, one) for one in new])
    store.back_up()


def ids(store):
    return [one.id for _, one in store.read(scores.everything)]
