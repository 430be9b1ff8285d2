"""One SQLite file of ours: opening it, its version, and transactions on it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from genius.errors import RecordsError
from genius.files import share_with_folder
from genius.records import schema

BUSY_SECONDS = 5
_COLUMNS = "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"

Statement = tuple[str, Sequence[Sequence[object]]]


class DamagedError(RecordsError):
    """The file is not a whole SQLite database."""


class ForeignError(RecordsError):
    """The file is whole, but belongs to a newer version or to another program."""


class State(NamedTuple):
    lineage: str
    serial: int
    stamp: str


class Database:
    """A connection that keeps a list of its writes, so that they can be repeated on the backup."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.connection = connection
        self.written: list[Statement] = []

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        return next((row[0] for row in self.rows(sql, *values)), None)

    def write(self, sql: str, *values: object) -> int:
        """Give the number of rows changed."""
        return self.write_many(sql, [values])

    def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> int:
        self.written.append((sql, rows))
        return self.connection.executemany(sql, rows).rowcount

    @property
    def state(self) -> State:
        return State(*self.rows("SELECT * FROM state")[0])

    @property
    def version(self) -> int:
        """0 for an empty file. Raises for one that must be left alone."""
        version, application, tables = self.rows(
            """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
            FROM pragma_user_version, pragma_application_id"""
        )[0]
        if version > schema.VERSION:
            raise ForeignError(
                f"{self.path} was written by a newer version of genius, and is left untouched. "
                "Upgrade genius."
            )
        if tables and application != schema.APPLICATION_ID:
            raise ForeignError(f"{self.path} is another program's database. Choose another path.")
        return int(version)

    def migrate(self) -> None:
        if self.version == schema.VERSION:
            return
        with self.transaction():
            for step in schema.MIGRATIONS[self.version :]:
                for statement in step:
                    self.connection.execute(statement)
            self.connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.connection.execute(f"PRAGMA user_version = {schema.VERSION}")

    def check(self) -> None:
        """Read every page, and raise if one is damaged."""
        with closing(sqlite3.connect(":memory:")) as model:
            for statement in chain(*schema.MIGRATIONS[: self.version]):
                model.execute(statement)
            columns = set(model.execute(_COLUMNS))
        try:
            verdict = self.value("PRAGMA integrity_check(1)")
            if columns.difference(self.rows(_COLUMNS)):
                verdict = "a column is missing"
            elif columns and len(self.rows("SELECT * FROM state")) != 1:
                verdict = "its state is missing"
        except sqlite3.Error as error:
            if not _is_unexplained(error):
                raise
            verdict = str(error)
        if verdict != "ok":
            raise DamagedError(f"{self.path} is damaged: {' '.join(verdict.split())}.")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def connect(path: Path, *, in_memory: bool = False) -> Iterator[Database]:
    """Open the file, making it if need be. Any failure becomes a RecordsError that names it."""
    try:
        if not in_memory:
            _create(path)
        target = ":memory:" if in_memory else path
        connection = sqlite3.connect(target, timeout=BUSY_SECONDS, isolation_level=None)
        with closing(connection):
            # FULL can lose the last commit at a power cut, and WAL has a two-writer bug in the
            # versions that Raspberry Pi OS ships.
            connection.execute("PRAGMA synchronous = EXTRA")
            database = Database(path, connection)
            try:
                yield database
            except Exception as error:
                # Damage that SQLite does not notice shows as some other failure, further on.
                if _is_unexplained(error):
                    database.check()
                raise
    except UnicodeDecodeError as error:  # SQLite has quoted a damaged schema in its message.
        raise DamagedError(f"{path} is damaged: its schema is not text.") from error
    except sqlite3.Error as error:
        raise _explain(path, error) from error
    except PermissionError as error:
        raise RecordsError(_no_permission(path)) from error
    except OSError as error:
        raise RecordsError(f"Cannot use {path}: {error.strerror}.") from error


def set_aside(path: Path, reason: str) -> Path:
    """Rename a file, with its journal, to a name that is not taken."""
    number = 1
    while (aside := path.with_name(f"{path.name}.{reason}-{number}")).exists():
        number += 1
    try:
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{aside}-journal")
        return path.rename(aside)
    except OSError as error:
        raise RecordsError(f"Cannot set the {reason} {path} aside: {error.strerror}.") from error


def _create(path: Path) -> None:
    # SQLite would give it to whoever came first, and the service cannot write root's file.
    if not path.exists():
        path.touch(0o600)
        share_with_folder(path)


def _no_permission(path: Path) -> str:
    return (
        f"Cannot write {path}: no permission, or a read-only disk. "
        "Join the genius group, or use sudo; genius doctor tells which."
    )


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def _is_unexplained(error: Exception) -> bool:
    """Whether nothing in the error points to the disk, a lock or the user."""
    generic = _code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return generic and not isinstance(error, RecordsError | OSError)


def _explain(path: Path, error: sqlite3.Error) -> RecordsError:
    code = _code(error)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "file format" in str(error):
        return DamagedError(f"{path} is damaged: {error}.")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return RecordsError(_no_permission(path))
    return RecordsError(f"Cannot use {path}: {error}.")
