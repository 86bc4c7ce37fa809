"""Connections and write transactions.

Space is held back on the disk, since SQLite needs some even to open a database or to delete from it.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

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
