"""Which games a player had before being merged into another, so that the two can be separated again."""

from collections.abc import Iterable

from sqlite_utils import Database

from scorer.names import name_key


class Mergers:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, player: int, into: int, games: Iterable[int]) -> None:
        """The merged player keeps the row, and the name is free again."""
        self._db.conn.executemany(
            "INSERT INTO mergers VALUES (?, ?, ?)", [(player, game, into) for game in games]
        )
        self._db.execute("UPDATE players SET name_key = 'merged ' || uid WHERE id = ?", [player])

    def remove(self, player: int, into: int) -> list[int]:
        """The games that were the player's."""
        own = "FROM mergers WHERE player_id = ? AND into_id = ?"
        games = [game for (game,) in self._db.execute(f"SELECT game_id {own}", [player, into])]
        self._db.execute(f"DELETE {own}", [player, into])
        return games

    def merged_into(self, player: int) -> dict[int, str]:
        query = "SELECT id, name FROM players WHERE id IN (SELECT player_id FROM mergers WHERE into_id = ?)"
        return dict(self._db.execute(query, [player]))

    def find(self, name: str) -> int | None:
        """Who has the games of a merged player of this name."""
        merged = self._db.execute("SELECT id, name FROM players WHERE id IN (SELECT player_id FROM mergers)")
        return next(
            (self.present(one) for one, own in merged.fetchall() if name_key(own) == name_key(name)), None
        )

    def present(self, player: int) -> int:
        """Who has this player's games now."""
        query = """WITH RECURSIVE chain (id) AS (
                SELECT ? UNION SELECT into_id FROM mergers JOIN chain ON player_id = id
            ) SELECT id FROM chain WHERE id NOT IN (SELECT player_id FROM mergers)"""
        return int((self._db.execute(query, [player]).fetchone() or [player])[0])
