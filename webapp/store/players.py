"""People, known across games by their name. Of two with one name, the second is `Anna 2` or `Anna (Oma)`."""

import json
import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, groupby

from sqlite_utils import Database

from scorer import Code, RuleError
from scorer.names import MAX_NAME, clean_name, name_key
from webapp.store.database import writing
from webapp.store.identities import new_uid
from webapp.store.settings import Settings

_RECENT_GAMES = 40


class Players:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._settings = settings

    def find(self, name: str) -> int | None:
        row = self._db.execute("SELECT id FROM players WHERE name_key = ?", [name_key(name)]).fetchone()
        return int(row[0]) if row else None

    def named(self, name: str) -> int:
        with writing(self._db):
            if known := self.find(name):
                return known
            insert = "INSERT INTO players (name, name_key, uid) VALUES (?, ?, ?)"
            return self._db.execute(insert, [clean_name(name), name_key(name), new_uid()]).lastrowid or 0

    def names(self, ids: Iterable[int] | None = None) -> dict[int, str]:
        if ids is None:
            return dict(self._db.execute("SELECT id, name FROM players"))
        query = "SELECT players.id, name FROM json_each(?) JOIN players ON players.id = value ORDER BY key"
        return dict(self._db.execute(query, [json.dumps(list(ids))]))

    def with_games(self) -> dict[int, str]:
        """All who sit in a game outside the bin, by name."""
        query = """SELECT id, name FROM players WHERE EXISTS (
                SELECT 1 FROM results JOIN games ON games.id = game_id
                WHERE player_id = players.id AND deleted IS NULL
            ) ORDER BY name_key"""
        return dict(self._db.execute(query))

    def namesakes(self, name: str) -> dict[int, str]:
        pattern = re.compile(rf"{re.escape(name_key(name))}( [0-9]+| ?\(.*\))?")
        return {player: own for player, own in self.with_games().items() if pattern.fullmatch(name_key(own))}

    def free_name(self, name: str, taken: Iterable[str] = ()) -> str:
        """The name, with a number if it is somebody's or one of `taken`."""
        name, keys = clean_name(name), set(map(name_key, taken))
        numbered = (f"{name[: MAX_NAME - len(f' {n}')].rstrip()} {n}" if n > 1 else name for n in count(1))
        return next(one for one in numbered if name_key(one) not in keys and not self.find(one))

    def recent_tables(self) -> list[list[str]]:
        """The names in each of the last games, the newest first."""
        query = """
            SELECT games.id, name FROM (
                SELECT id, changed, updated FROM games WHERE deleted IS NULL
                ORDER BY changed DESC, updated DESC LIMIT ?
            ) AS games
            JOIN results ON game_id = games.id JOIN players ON players.id = player_id
            ORDER BY changed DESC, updated DESC, games.id DESC, seat"""
        seats = self._db.execute(query, [_RECENT_GAMES])
        return [[name for _, name in table] for _, table in groupby(seats, lambda seat: seat[0])]

    def companions(self, player: int) -> list[str]:
        """Whom this player has played with, the latest first."""
        query = """SELECT name FROM results AS own JOIN games ON games.id = own.game_id
            JOIN results AS other USING (game_id) JOIN players ON players.id = other.player_id
            WHERE own.player_id = ? AND other.player_id != own.player_id
            GROUP BY players.id ORDER BY max(changed) DESC, max(updated) DESC, min(other.seat)"""
        return [name for (name,) in self._db.execute(query, [player])]

    def have_met(self, player: int, other: int) -> bool:
        """Whether the two have sat in one game, in the bin too."""
        query = """SELECT 1 FROM results AS own JOIN results AS other USING (game_id)
            WHERE own.player_id = ? AND other.player_id = ? LIMIT 1"""
        return bool(self._db.execute(query, [player, other]).fetchone())

    def without_results(self) -> set[int]:
        query = "SELECT id FROM players WHERE NOT EXISTS (SELECT 1 FROM results WHERE player_id = players.id)"
        return {player for (player,) in self._db.execute(query)}

    def delete(self, players: Iterable[int]) -> None:
        """Deletes these players, except those whom any other row still names."""
        for player in players:
            with suppress(sqlite3.IntegrityError):
                self._db.execute("DELETE FROM players WHERE id = ?", [player])

    def rename(self, player: int, name: str) -> None:
        with writing(self._db):
            if self.find(name) not in (None, player):
                raise RuleError(Code.NAME_TAKEN, name=clean_name(name))
            values = [clean_name(name), name_key(name), player]
            self._db.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", values)
            self._settings.touch()


class Mergers:
    """Which games a player had before being merged into another, so that the two can be separated again."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, player: int, into: int, games: Iterable[int]) -> None:
        """Notes a merger. The merged player keeps the row, and the name is free again."""
        self._db.conn.executemany(
            "INSERT INTO mergers VALUES (?, ?, ?)", [(player, game, into) for game in games]
        )
        self._db.execute("UPDATE players SET name_key = 'merged ' || uid WHERE id = ?", [player])

    def remove(self, player: int, into: int) -> list[int]:
        """Forgets a merger, and returns the games that were the player's."""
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
