"""A table's own phase lists, and what it has decided in place of a ruling."""

import json
from collections.abc import Iterable

from sqlite_utils import Database

from scorer.names import clean_name, name_key
from webapp.store.sqlite import writing


class PhaseLists:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> dict[str, list[str]]:
        rows = self._db.execute("SELECT name, phases FROM phase_lists ORDER BY name_key")
        return {name: json.loads(phases) for name, phases in rows}

    def save(self, name: str, phases: Iterable[object]) -> None:
        values = [name_key(name), clean_name(name), json.dumps([str(phase) for phase in phases])]
        with writing(self._db):
            self._db.execute("INSERT OR REPLACE INTO phase_lists VALUES (?, ?, ?)", values)

    def delete(self, name: str) -> None:
        with writing(self._db):
            self._db.execute("DELETE FROM phase_lists WHERE name_key = ?", [name_key(name)])


class Decisions:
    """Each holds for an edition: at one saved table, or in all other games."""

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
