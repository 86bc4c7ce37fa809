"""Makes a data folder ready for use, and explains each failure of the disk or the database."""

import errno
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database, Migrations

from webapp.store.migrations import migrations as current_migrations
from webapp.store.sqlite import DATABASE, connect

_MESSAGES = {
    "full": "the disk that holds {folder} is full; free some space and try again (nothing saved is lost)",
    "read-only": (
        "cannot write to the data folder {folder}; "
        "make it and its files writable, or choose another with --data"
    ),
    "damaged": (
        "the database in {folder} is damaged and was left as it is; "
        "start with another folder (--data) and restore a backup there"
    ),
    "newer": "the database in {folder} comes from a newer version; upgrade phase10-companion to open it",
    "busy": "another program keeps the database in {folder} locked; close it and try again",
    "failing": "the disk that holds {folder} reports an error; check that it is neither full nor failing",
}
_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_IOERR: "failing",
}
_SYSTEM_CODES = {
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EFBIG: "full",
    errno.EROFS: "read-only",
    errno.EACCES: "read-only",
    errno.EPERM: "read-only",
    errno.EEXIST: "read-only",
    errno.ENOTDIR: "read-only",
    errno.EIO: "failing",
}


class StoreError(Exception):
    def __init__(self, code: str, folder: Path) -> None:
        super().__init__(_MESSAGES[code].format(folder=folder))
        self.code = code


def explain_failure(error: BaseException, folder: Path) -> StoreError | None:
    """None where the error is not the disk's or the file's fault."""
    code = None
    if isinstance(error, StoreError):
        return error
    if isinstance(error, sqlite3.Error):
        code = _SQLITE_CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    elif isinstance(error, OSError) and error.errno:
        code = _SYSTEM_CODES.get(error.errno)
    return StoreError(code, folder) if code else None


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """For opening a folder, where any failure is the disk's or the file's."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = "failing" if isinstance(error, OSError) else "damaged"
        raise explain_failure(error, folder) or StoreError(cause, folder) from error


def prepare(folder: Path, migrations: Migrations = current_migrations) -> None:
    """Check the database and bring it up to date. One that is refused is left as it was."""
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # SQLite would open it for reading without a word, and the first entry would fail.
        if (folder / DATABASE).exists() and not os.access(folder / DATABASE, os.W_OK):
            raise StoreError("read-only", folder)
        with connect(folder / DATABASE, create=True) as db:
            _check(db, folder, migrations)
            _migrate(db, folder, migrations)
            db.execute("PRAGMA journal_mode = WAL")
        (folder / "photos").mkdir(exist_ok=True)


def _check(db: Database, folder: Path, migrations: Migrations) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise StoreError("damaged", folder)
    applied = {migration.name for migration in migrations.applied(db)}
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise StoreError("damaged", folder)
    with Database(memory=True) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    if applied - known:
        raise StoreError("newer", folder)


def _migrate(db: Database, folder: Path, migrations: Migrations) -> None:
    pending = migrations.pending(db)
    if pending and migrations.applied(db):
        (folder / "backups").mkdir(exist_ok=True)
        copy = folder / "backups" / f"before-{pending[0].name}-{time.strftime('%Y%m%d-%H%M%S')}.db"
        try:
            db.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.Error:
            copy.unlink(missing_ok=True)  # Half a copy would pass for a backup, and fill the disk.
            raise
    migrations.apply(db)
