"""The database and its backup, together: each write goes to both, and either can be lost."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from genius.errors import RecordsError
from genius.records.database import (
    DamagedError,
    Database,
    ForeignError,
    State,
    Statement,
    connect,
    set_aside,
)

T = TypeVar("T")
Job = Callable[[Database], T]


class Store:
    """Every call opens the file anew, so it does not matter who else has replaced it."""

    def __init__(self, path: Path, backup: Path, warn: Callable[[str], object]) -> None:
        self.path, self.backup, self._warn = path, backup, warn
        self._last_write: tuple[State, list[Statement]] | None = None

    def read(self, job: Job[T]) -> T:
        """Run a job that changes nothing. It makes no file where there are no records."""
        return self._run(job, create=False)

    def rehearse(self, job: Job[T]) -> T:
        """Run a job and take back all that it wrote."""

        def without_commit(database: Database) -> T:
            database.connection.execute("BEGIN IMMEDIATE")
            return job(database)

        return self._run(without_commit, create=False)

    def write(self, job: Job[T]) -> T:
        """Run a job as one transaction. It is on disk when this returns."""

        def stamped(database: Database) -> T:
            with database.transaction():
                before, result = database.state, job(database)
                if not database.written:
                    return result
                database.write(
                    "UPDATE state SET serial = serial + 1, stamp = ?", os.urandom(8).hex()
                )
            self._last_write = (before, database.written)
            return result

        return self._run(stamped, create=True)

    def check(self) -> None:
        """Read both files whole, and replace a damaged one from the other."""
        self.read(Database.check)
        if _exists(self.backup):
            try:
                with connect(self.backup) as backup:
                    backup.check()
            except DamagedError as error:
                self._set_aside(self.backup, error)

    def back_up(self) -> None:
        """Bring the backup level with the database. It writes nothing if it already is."""
        last_write, self._last_write = self._last_write, None
        # The folder is never made: where a stick is not mounted, that would hide its absence.
        if not _exists(self.backup.parent):
            raise RecordsError(f"{self.backup.parent} is not there. Is the stick mounted?")
        if not _exists(self.path):
            return
        try:
            theirs = self._repeat_on_backup(last_write)
        except (DamagedError, ForeignError) as error:
            self._set_aside(self.backup, error)
            theirs = None
        # Read after theirs, so that another writer cannot make the backup seem ahead.
        ours = self.read(lambda database: database.state)
        if theirs == ours:
            return
        if (
            theirs
            and theirs.serial
            and (theirs.lineage != ours.lineage or theirs.serial >= ours.serial)
        ):
            self._set_aside(self.backup, ForeignError(f"{self.backup} holds other records."))
        self.read(Database.check)
        # The backup is the inner block, so that its failures are told as its own.
        with connect(self.path) as database, connect(self.backup) as backup:
            database.connection.backup(backup.connection)

    def _repeat_on_backup(self, write: tuple[State, list[Statement]] | None) -> State | None:
        """Where the backup lacks only the last write, repeating that spares a whole copy."""
        with connect(self.backup) as backup:
            if not backup.version:
                return None
            backup.migrate()
            if write:
                with backup.transaction():
                    for sql, rows in write[1] if backup.state == write[0] else ():
                        backup.write_many(sql, rows)
            return backup.state

    def _run(self, job: Job[T], create: bool) -> T:
        try:
            return self._open_and_run(job, create)
        except DamagedError as error:
            self._set_aside(self.path, error)
            return self._open_and_run(job, create)

    def _open_and_run(self, job: Job[T], create: bool) -> T:
        has_backup = _exists(self.backup)
        on_disk = create or has_backup or _exists(self.path)
        if on_disk:
            with suppress(OSError):  # `connect` tells of it.
                self.path.parent.mkdir(parents=True, exist_ok=True)
        with connect(self.path, in_memory=not on_disk) as database:
            if not database.version and has_backup:
                self._restore(database)
            database.migrate()
            return job(database)

    def _restore(self, database: Database) -> None:
        try:
            with connect(self.backup) as backup:
                backup.check()
                if backup.version:
                    backup.connection.backup(database.connection)
                    self._warn(f"Restored {self.path} from {self.backup}.")
        except DamagedError as error:
            self._set_aside(self.backup, error)

    def _set_aside(self, path: Path, error: RecordsError) -> None:
        aside = set_aside(path, "damaged" if isinstance(error, DamagedError) else "other")
        self._warn(f"{error} It is kept as {aside.name}.")


def _exists(path: Path) -> bool:
    """A file that is only out of reach must not pass for no records."""
    try:
        path.stat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return True
