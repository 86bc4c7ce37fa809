"""Connections and write transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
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
