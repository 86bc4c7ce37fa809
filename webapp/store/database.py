"""The SQLite file: connections, write transactions, upgrades, and an explanation of each failure.

Space is held back on the disk, since SQLite needs some even to open a database or to delete from it.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database, Migrations

from webapp.store.migrations import migrations as current_migrations

DATABASE = "phase10.db"

_LOCK_WAIT_SECONDS = 15


def connect(path: Path, create: bool = False) -> Database:
    connection = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}",
        uri=True,
        timeout=_LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
    connection.execute("PRAGMA secure_delete = ON")  # Else what is deleted stays in free pages.
    return Database(connection, recursive_triggers=False, execute_plugins=False)


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """Take the write lock before reading, so that what was read still holds at the commit."""
    if db.conn.in_transaction:
        with db.atomic():
            yield
        return
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # What was acknowledged outlives a power cut.
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


_RESERVE_FILE = "reserve"
_RESERVE_BYTES = 2_000_000


@contextmanager
def reserve_lent(folder: Path) -> Iterator[bool]:
    """Give the reserve up meanwhile if the disk is nearly full, and say whether it is."""
    held, is_full = 0, False
    with suppress(OSError):
        if is_full := shutil.disk_usage(folder).free < _RESERVE_BYTES:
            held = (folder / _RESERVE_FILE).stat().st_size
            (folder / _RESERVE_FILE).unlink()
    try:
        yield is_full
    finally:
        with suppress(OSError), (folder / _RESERVE_FILE).open("ab", buffering=0) as file:
            wanted = min(_RESERVE_BYTES, max(held, (file.tell() + shutil.disk_usage(folder).free) // 4))
            file.write(os.urandom(max(0, wanted - file.tell())))  # Some disks would store zeros in no space.


@contextmanager
def freeing(db: Database, folder: Path) -> Iterator[None]:
    """A write transaction for a deletion, which works on a full disk too."""
    with reserve_lent(folder) as is_full:
        with writing(db):
            yield
        if is_full:
            with suppress(sqlite3.Error):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Gives the log's space back.


# Preparing a data folder, and explaining failures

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
    """The error in words, or None where it is not the disk's or the file's fault."""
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
    """Explains each error in opening a folder, where any failure is the disk's or the file's."""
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
