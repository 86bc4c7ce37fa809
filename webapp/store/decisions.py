"""What has been decided in place of a ruling, for an edition: at one saved table, or in all other games."""

from sqlite_utils import Database

from webapp.store.sqlite import writing


class Decisions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, edition: str, table: str | None = None) -> dict[str, str]:
        """By ruling id."""
        query = f"SELECT ruling, text FROM {_rows(table)} edition = :edition"
        return dict(self._db.execute(query, {"edition": edition, "table": table}))

    def set(self, edition: str, ruling: str, text: str, table: str | None = None) -> None:
        """An empty text withdraws the decision."""
        values = {"edition": edition, "ruling": ruling, "text": text, "table": table}
        into = "table_decisions VALUES (:table," if table else "decisions VALUES ("
        with writing(self._db):
            self._db.execute(f"DELETE FROM {_rows(table)} edition = :edition AND ruling = :ruling", values)
            if text:
                self._db.execute(f"INSERT INTO {into} :edition, :ruling, :text)", values)


def _rows(table: str | None) -> str:
    return "table_decisions WHERE table_uid = :table AND" if table else "decisions WHERE"
