"""The faces that the table has taught the reader. They outlive their photo and their game."""

import time
from functools import lru_cache

from sqlite_utils import Database

from vision.deck import Lesson
from webapp.store.database import writing

MOST_LESSONS = 100

# Parsing checks a lesson's picture, which every photo would otherwise wait for.
_parsed = lru_cache(MOST_LESSONS + 1)(Lesson.from_json)


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> dict[str, Lesson]:
        """The lessons by their source, the oldest first."""
        rows = self._db.execute("SELECT source, data FROM lessons ORDER BY rowid")
        return {source: _parsed(data) for source, data in rows}

    @property
    def is_full(self) -> bool:
        return self._db.table("lessons").count >= MOST_LESSONS

    def keep(self, source: str, lesson: Lesson) -> bool:
        """Stores a lesson, in place of any from its source. False if there is no room for a new one."""
        data = lesson.to_json()
        # Parsed first, since one row that cannot be read back would stop every photo.
        values = [source, str(_parsed(data).card), time.time(), data]
        with writing(self._db):
            self.forget(source)
            if has_room := not self.is_full:
                self._db.execute("INSERT INTO lessons VALUES (?, ?, ?, ?)", values)
            return has_room

    def forget(self, *sources: str) -> None:
        with writing(self._db):
            self._db.conn.executemany("DELETE FROM lessons WHERE source = ?", zip(sources))
