"""A game or a player has a number, which holds in one data folder, and a uid, which holds everywhere."""

import uuid
from collections.abc import Mapping
from typing import Literal

from sqlite_utils import Database

FORMER_NUMBERS = "former_numbers"
"""What games' numbers stood for before a deletion or a restore. It stays with the folder."""

Subject = Literal["games", "players"]

_LARGEST_NUMBER = 2**63 - 1


def new_uid() -> str:
    return str(uuid.uuid4())


class Identities:
    def __init__(self, db: Database) -> None:
        self._db = db

    def uid(self, subject: Subject, number: int) -> str | None:
        query = f"SELECT uid FROM {subject} WHERE id = ?"
        row = self._db.execute(query, [min(number, _LARGEST_NUMBER)]).fetchone()
        return str(row[0]) if row else None

    def number(self, subject: Subject, uid: str) -> int | None:
        row = self._db.execute(f"SELECT id FROM {subject} WHERE uid = ?", [uid]).fetchone()
        return int(row[0]) if row else None

    def retire_games(self, number: int | None = None) -> None:
        """Note a game's number, or all of them, before its row goes."""
        self._db.execute(
            f"""INSERT OR IGNORE INTO {FORMER_NUMBERS} SELECT 'games', id, uid FROM main.games
            WHERE id = :number OR :number IS NULL""",
            {"number": number},
        )

    def game_numbers(self, arriving: Mapping[int, str]) -> dict[int, int]:
        """The numbers here for another database's games. A number never passes to another game."""
        query = f"SELECT uid, number FROM {FORMER_NUMBERS} WHERE subject = 'games' ORDER BY number"
        known = dict(self._db.execute(query)) | dict(self._db.execute("SELECT uid, id FROM main.games"))
        query = "SELECT coalesce(max(seq), 0) FROM main.sqlite_sequence WHERE name = 'games'"
        (highest,) = self._db.execute(query).fetchone()
        numbers = {}
        for theirs, uid in sorted(arriving.items()):
            if uid not in known:
                known[uid] = highest = max(theirs, highest + 1)
            numbers[theirs] = known[uid]
        return numbers
