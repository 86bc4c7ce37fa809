"""What a table has decided in place of a ruling. It holds for every game of the edition."""

from sqlite_utils import Database

from webapp.store.sqlite import writing


class Decisions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, edition: str) -> dict[str, str]:
        """By ruling id."""
        return dict(self._db.execute("SELECT ruling, text FROM decisions WHERE edition = ?", [edition]))

    def set(self, edition: str, ruling: str, text: str) -> None:
        """An empty text withdraws the decision."""
        with writing(self._db):
            self._db.execute("DELETE FROM decisions WHERE edition = ? AND ruling = ?", [edition, ruling])
            if text:
                self._db.execute("INSERT INTO decisions VALUES (?, ?, ?)", [edition, ruling, text])
