"""Everything that is kept: one SQLite file and a folder of photos. Needs no Flask."""

import sqlite3
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from webapp.store.database import (
    DATABASE,
    StoreError,
    connect,
    explain_failure,
    explained,
    freeing,
    prepare,
    reserve_lent,
    writing,
)
from webapp.store.games import Games, StoredGame
from webapp.store.identities import Identities, Subject
from webapp.store.lessons import Lessons
from webapp.store.photos import Confirmed, Photos, StoredPhoto
from webapp.store.players import Mergers, Players
from webapp.store.settings import Device, Hosts, Settings
from webapp.store.tables import Decisions, PhaseLists, Tables

__all__ = [
    "DATABASE",
    "Confirmed",
    "Device",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredPhoto",
    "Subject",
    "data_folder",
    "explain_failure",
    "open_store",
    "prepare",
]


class Store:
    """Open it on a prepared folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.db = connect(folder / DATABASE)
        self.settings = Settings(self.db)
        self.hosts = Hosts(self.db, self.settings)
        self.identities = Identities(self.db)
        self.players = Players(self.db, self.settings)
        self.mergers = Mergers(self.db)
        self.games = Games(self.db, folder, self.players, self.settings)
        self.tables = Tables(self.db, self.players, self.mergers, self.settings)
        self.phase_lists = PhaseLists(self.db)
        self.decisions = Decisions(self.db)
        self.photos = Photos(self.db, folder / "photos", self.settings)
        self.lessons = Lessons(self.db)

    def writing(self) -> AbstractContextManager[None]:
        return writing(self.db)

    def freeing(self) -> AbstractContextManager[None]:
        return freeing(self.db, self.folder)

    def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what was deleted."""
        with suppress(sqlite3.Error):
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def data_folder(chosen: Path | None) -> Path:
    return (chosen or user_data_path("phase10-companion", appauthor=False)).resolve()


def open_store(folder: Path | None = None) -> Store:
    folder = data_folder(folder)
    with reserve_lent(folder):
        prepare(folder)
        store = Store(folder)
        with explained(folder):
            store.games.refresh_outcomes()  # Even a first read takes space, for the index of the log.
    return store
