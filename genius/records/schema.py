"""The database's format. A released step never changes: a new version adds a step."""

APPLICATION_ID = 0x47454E49  # "GENI"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # `lineage` names the database, and `serial` and `stamp` its last write. A backup that has
        # the same three is current.
        "CREATE TABLE state (lineage TEXT NOT NULL, serial INTEGER NOT NULL, stamp TEXT NOT NULL)",
        "INSERT INTO state VALUES (hex(randomblob(8)), 0, '')",
        # SQLite has no checksums, so the CHECKs and the indexes are what show a damaged value.
        # `arrival` breaks ties: it counts up from 1 for games, and down from -1 for imports.
        """CREATE TABLE scores (
            arrival INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            mode TEXT NOT NULL,
            rules TEXT NOT NULL,
            remote INTEGER NOT NULL,
            score INTEGER NOT NULL,
            initials TEXT NOT NULL CHECK (initials GLOB '[A-Z0-9 -][A-Z0-9 -][A-Z0-9 -]'),
            played TEXT CHECK (played IS strftime('%Y-%m-%dT%H:%M:%SZ', played)),
            sequence TEXT NOT NULL CHECK (ltrim(sequence, 'abcdefgh') = ''),
            era INTEGER NOT NULL,
            deleted INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE INDEX ranking ON scores
            (mode, era, deleted, rules, remote, score DESC, initials = '---', arrival DESC)""",
        # A reset starts a mode's next era, which takes one write however many scores there are.
        "CREATE TABLE eras (mode TEXT PRIMARY KEY, era INTEGER NOT NULL) WITHOUT ROWID",
        """CREATE VIEW live AS SELECT scores.* FROM eras CROSS JOIN scores USING (mode, era)
            WHERE deleted = 0""",
        """CREATE TABLE changes
            (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, summary TEXT NOT NULL,
            details TEXT NOT NULL)""",
        # The day is '' where the clock was not set.
        "CREATE TABLE days (day TEXT PRIMARY KEY, games INTEGER NOT NULL) WITHOUT ROWID",
        """CREATE TABLE results (mode TEXT, score INTEGER, games INTEGER NOT NULL,
            PRIMARY KEY (mode, score)) WITHOUT ROWID""",
        "CREATE TABLE buttons (name TEXT PRIMARY KEY, games_unseen INTEGER NOT NULL) WITHOUT ROWID",
    ),
)

VERSION = len(MIGRATIONS)
