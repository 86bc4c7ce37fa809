"""What a table has saved: its seats and rules, its phase lists, and its decisions in place of rulings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from scorer import Code, RuleError
from scorer.names import clean_name, name_key
from scorer.tenphase import Handicap, Rules
from scorer.tenphase.kind import CODEC
from webapp.store.database import writing
from webapp.store.players import Mergers, Players
from webapp.store.settings import Settings


@dataclass(frozen=True)
class TableSeat:
    player: int
    name: str
    handicap: Handicap


@dataclass(frozen=True)
class SavedTable:
    uid: str
    name: str
    rules: Rules
    seats: Sequence[TableSeat]
    surprise: bool = False
    """Each game draws a new list of phases."""


class Tables:
    def __init__(self, db: Database, players: Players, mergers: Mergers, settings: Settings) -> None:
        self._db, self._players, self._mergers, self._settings = db, players, mergers, settings

    def names(self) -> dict[str, str]:
        """The tables' names by uid, the one that played last first."""
        query = """SELECT uid, name FROM tables
            ORDER BY (SELECT max(game_id) FROM table_games WHERE table_uid = uid) DESC, name"""
        return dict(self._db.execute(query))

    def all(self) -> list[SavedTable]:
        return list(filter(None, map(self.get, self.names())))

    def get(self, uid: str) -> SavedTable | None:
        row = self._db.execute("SELECT name, rules, surprise FROM tables WHERE uid = ?", [uid]).fetchone()
        if not row:
            return None
        query = "SELECT player_id, handicap FROM table_seats WHERE table_uid = ? ORDER BY seat"
        handicaps = {
            self._mergers.present(who): text for who, text in self._db.execute(query, [uid]).fetchall()
        }
        seats = [
            TableSeat(player, name, CODEC.load(Handicap, json.loads(handicaps[player])))
            for player, name in self._players.names(handicaps).items()
        ]
        return SavedTable(uid, row[0], CODEC.load(Rules, json.loads(row[1])), seats, bool(row[2]))

    def save(self, table: SavedTable) -> None:
        """Saves a table. A new one gets the decisions made so far, and the games of its players alone."""
        uid, name = table.uid, clean_name(table.name)
        with writing(self._db):
            known = self.names()
            if name_key(name) != name_key(known.get(uid, "?")) and name_key(name) in map(
                name_key, known.values()
            ):
                raise RuleError(Code.TABLE_TAKEN, name=name)
            self._db.execute(
                """INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (uid) DO UPDATE
                SET name = excluded.name, rules = excluded.rules, surprise = excluded.surprise""",
                [uid, name, json.dumps(CODEC.dump(table.rules)), table.surprise],
            )
            self._db.execute("DELETE FROM table_seats WHERE table_uid = ?", [uid])
            for place, seat in enumerate(table.seats):
                values = [uid, place, seat.player, json.dumps(CODEC.dump(seat.handicap))]
                self._db.execute("INSERT INTO table_seats VALUES (?, ?, ?, ?)", values)
            if uid not in known:
                self._db.execute("INSERT INTO table_decisions SELECT ?, * FROM decisions", [uid])
                self._db.execute(
                    """INSERT OR IGNORE INTO table_games SELECT game_id, :uid FROM results GROUP BY game_id
                    HAVING min(player_id IN (SELECT player_id FROM table_seats WHERE table_uid = :uid))""",
                    {"uid": uid},
                )
            self._settings.touch()

    def delete(self, uid: str) -> None:
        """Deletes a saved table. Its games stay."""
        with writing(self._db):
            self._db.execute("DELETE FROM tables WHERE uid = ?", [uid])
            self._settings.touch()

    def add_game(self, uid: str, game_id: int) -> None:
        with writing(self._db):
            self._db.execute("INSERT OR REPLACE INTO table_games VALUES (?, ?)", [game_id, uid])

    def of_game(self, game_id: int) -> str | None:
        row = self._db.execute("SELECT table_uid FROM table_games WHERE game_id = ?", [game_id]).fetchone()
        return str(row[0]) if row else None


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
        """The decisions, by ruling id."""
        query = f"SELECT ruling, text FROM {_rows(table)} edition = :edition"
        return dict(self._db.execute(query, {"edition": edition, "table": table}))

    def set(self, edition: str, ruling: str, text: str, table: str | None = None) -> None:
        """Stores a decision, or with an empty text withdraws it."""
        values = {"edition": edition, "ruling": ruling, "text": text, "table": table}
        into = "table_decisions VALUES (:table," if table else "decisions VALUES ("
        with writing(self._db):
            self._db.execute(f"DELETE FROM {_rows(table)} edition = :edition AND ruling = :ruling", values)
            if text:
                self._db.execute(f"INSERT INTO {into} :edition, :ruling, :text)", values)


def _rows(table: str | None) -> str:
    return "table_decisions WHERE table_uid = :table AND" if table else "decisions WHERE"
