"""Games of any kind: a setup, a log of entries that only grows, and the outcome of its last replay."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic

from sqlite_utils import Database

from scorer import Code, RuleError
from scorer.games import GameT, Outcome, Result
from scorer.kinds import KINDS
from webapp.store.database import freeing, writing
from webapp.store.identities import Identities, new_uid
from webapp.store.players import Players
from webapp.store.settings import Settings

_GAMES_KEPT = 64
_LARGEST_ID = 2**63 - 1

Step = tuple[Any, ...]
"""Stored entries that are undone as one."""


@dataclass(frozen=True)
class StoredGame(Generic[GameT]):
    """Requests share one, so never change what it holds."""

    id: int
    uid: str
    kind: str
    setup: Any
    entries: tuple[Any, ...]
    """As they are stored. Undone ones are left out."""
    game: GameT
    names: dict[int, str]
    created: float
    version: int = 0
    """Grows with every change, an undo too."""
    last: int = 0
    """The row of the log that an undo would take back; 0 if there is none."""
    last_step: Step = ()
    """The entries in the row `last`."""
    last_undo: int = 0
    """The row of the undo that a redo would take back; 0 once something new has been entered."""
    undone_step: Step = ()
    """The entries that it took back."""
    mark: object = None
    """What the database held at this version. After a restore or a rollback, it holds something else."""


@dataclass
class Slot:
    stored: StoredGame[Any] | None = None


@lru_cache(maxsize=_GAMES_KEPT)
def slot(folder: Path, game_id: int) -> Slot:
    """Where every connection to this folder keeps the game's snapshot."""
    return Slot()


CREATED = "created-"
"""Begins the key of each row that a game had when it was stored, as an imported one has."""


@dataclass(frozen=True)
class LogRow:
    key: str
    created: float
    data: Any
    undoes: int | None = None


@dataclass(frozen=True)
class Log:
    uid: str
    kind: str
    setup: Any
    created: float
    rows: tuple[LogRow, ...]
    """With the steps of undo."""

    def players(self) -> list[int]:
        """In the order in which the log first names them."""
        seen: dict[int, int] = {}
        data = [self.setup, *(row.data for row in self.rows)]
        _walk(data, KINDS[self.kind].player_keys, lambda player: seen.setdefault(player, player))
        return list(seen)

    def renumbered(self, numbers: Mapping[int, int]) -> "Log":
        rows = tuple(replace(row, data=renumbered(row.data, self.kind, numbers)) for row in self.rows)
        return replace(self, setup=renumbered(self.setup, self.kind, numbers), rows=rows)


def renumbered(data: Any, kind: str, numbers: Mapping[int, int]) -> Any:
    """A stored setup or entries, with other numbers for these players."""
    return _walk(data, KINDS[kind].player_keys, lambda player: numbers.get(player, player))


def _walk(data: Any, keys: frozenset[str], number: Callable[[int], int], key: str = "") -> Any:
    if isinstance(data, dict):
        return {key: _walk(value, keys, number, key) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_walk(value, keys, number, key) for value in data]
    return number(data) if key in keys and isinstance(data, int) else data


# Outcomes are kept, so that lists and records need no replay.

RECORDS_VERSION = "records-version"
"""A setting that changes with any outcome that counts in the records."""


def save_outcome(db: Database, game_id: int, outcome: Outcome) -> None:
    if outcome.counts or db.execute("SELECT counts FROM games WHERE id = ?", [game_id]).fetchone()[0]:
        db.execute("REPLACE INTO settings VALUES (?, ?)", [RECORDS_VERSION, json.dumps(secrets.token_hex(8))])
    values = [outcome.title, outcome.finished, outcome.round, outcome.counts, game_id]
    db.execute("UPDATE games SET title = ?, finished = ?, round = ?, counts = ? WHERE id = ?", values)
    db.execute("DELETE FROM results WHERE game_id = ?", [game_id])
    db.conn.executemany(
        """INSERT INTO results (game_id, seat, player_id, total, completed, place, won, tokens, handicap)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(game_id, seat, *astuple(result)) for seat, result in enumerate(outcome.results)],
    )
    db.execute("DELETE FROM attempts WHERE game_id = ?", [game_id])
    db.conn.executemany(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?)",
        [(game_id, one.player, one.number, str(one.phase), one.rounds, one.laid) for one in outcome.attempts],
    )
    db.execute("DELETE FROM marks WHERE game_id = ?", [game_id])
    db.conn.executemany(
        "INSERT INTO marks VALUES (?, ?, ?, ?, ?)", [(game_id, *astuple(mark)) for mark in outcome.marks]
    )


def hand_over_outcomes(db: Database, game_ids: Sequence[int], old: int, new: int) -> None:
    for table in ("results", "attempts", "marks"):
        db.execute(
            f"""UPDATE {table} SET player_id = ?
            WHERE player_id = ? AND game_id IN (SELECT value FROM json_each(?))""",
            [new, old, json.dumps(game_ids)],
        )


def load_results(db: Database, game_id: int) -> tuple[Result, ...]:
    query = """SELECT player_id, total, completed, place, won, tokens, handicap FROM results
        WHERE game_id = ? ORDER BY seat"""
    return tuple(
        Result(player, total, completed, place, bool(won), tokens, bool(handicap))
        for player, total, completed, place, won, tokens, handicap in db.execute(query, [game_id])
    )


@dataclass(frozen=True)
class GameRow:
    id: int
    kind: str
    title: str
    finished: bool
    round: int
    created: float
    updated: float
    results: tuple[Result, ...]
    deleted: float | None = None


class Games:
    def __init__(self, db: Database, folder: Path, players: Players, settings: Settings) -> None:
        self._db = db
        self._folder = folder
        self._players = players
        self._settings = settings

    def create(
        self,
        kind: str,
        setup: object,
        key: str | None = None,
        entries: Iterable[object] = (),
        created: float | None = None,
        *,
        updated: float | None = None,
        uid: str | None = None,
    ) -> int:
        now = created or time.time()
        with writing(self._db):
            if key and (known := self.find(key)):
                return known
            self._db.execute("UPDATE games SET key = NULL WHERE key = ?", [key])  # Of a game in the bin.
            insert = "INSERT INTO games (uid, key, kind, setup, created, updated) VALUES (?, ?, ?, ?, ?, ?)"
            values = [uid or new_uid(), key, kind, json.dumps(setup), now, updated or now]
            game_id = self._db.execute(insert, values).lastrowid or 0
            for seq, entry in enumerate(entries, 1):
                self._log(game_id, seq, f"{CREATED}{seq}", updated or now, data=[entry])
            self._count_change(game_id, dated=bool(created))
            self.replay(game_id)
            return game_id

    def log(self, game_id: int) -> Log:
        query = "SELECT uid, kind, setup, created, version FROM games WHERE id = ?"
        uid, kind, setup, created, version = self._db.execute(query, [game_id]).fetchone()
        rows = tuple(
            LogRow(key, made, data and json.loads(data), undoes)
            for _, data, undoes, key, made in self._rows(game_id, 0, version)
        )
        return Log(uid, kind, self._setup(game_id, setup), created, rows)

    def adopt(self, log: Log, continues: int | None = None) -> int:
        """Store another folder's game, or add its rows to one that is here."""
        with writing(self._db):
            game_id = continues or self.create(log.kind, log.setup, created=log.created, uid=log.uid)
            for seq, row in enumerate(log.rows, (self.version(game_id) or 0) + 1):
                self._log(game_id, seq, row.key, row.created, row.data, row.undoes)
            self._count_change(game_id, dated=not continues)
            self.replay(game_id)
            return game_id

    def hand_over(self, game_ids: Sequence[int], old: int, new: int) -> None:
        """Gives one player's seat in these games to another. Their logs stay, and are read that way."""
        query = """INSERT INTO handovers (game_id, version, old, new)
            SELECT id, version, ?, ? FROM games WHERE id IN (SELECT value FROM json_each(?))"""
        with writing(self._db):
            self._db.execute(query, [old, new, json.dumps(game_ids)])
            hand_over_outcomes(self._db, game_ids, old, new)
            self._settings.touch()  # No snapshot holds any longer.

    def successors(self, stored: StoredGame[Any], players: Iterable[int]) -> dict[int, int]:
        """Who now has the seat of each of these players who has handed it over."""
        seats = {player: player for player in players if player not in stored.names}
        for _, _, old, new in self._handovers(stored.id) if seats else ():
            seats = {player: new if now == old else now for player, now in seats.items()}
        return {player: now for player, now in seats.items() if now != player}

    def ids(self) -> dict[int, str]:
        """The uid of every game, in the bin too."""
        return dict(self._db.execute("SELECT id, uid FROM games ORDER BY id"))

    def of_player(self, player: int) -> list[int]:
        """The ids of the player's games, in the bin too."""
        return [
            game for (game,) in self._db.execute("SELECT game_id FROM results WHERE player_id = ?", [player])
        ]

    def find(self, key: str) -> int | None:
        """The game that was created with this key."""
        row = self._db.execute("SELECT id FROM games WHERE key = ? AND deleted IS NULL", [key]).fetchone()
        return int(row[0]) if row else None

    def get(self, game_id: int, binned: bool = False) -> StoredGame[Any] | None:
        """The game, replayed. One in the bin is found only with `binned`."""
        if not binned and self.version(game_id) is None:
            return None
        stored = slot(self._folder, game_id).stored = self._read(game_id)
        return stored

    def version(self, game_id: int) -> int | None:
        row = self._db.execute(
            "SELECT version FROM games WHERE id = ? AND deleted IS NULL", [min(game_id, _LARGEST_ID)]
        ).fetchone()
        return int(row[0]) if row else None

    def last_change(self, game_id: int) -> float:
        return float(self._db.execute("SELECT updated FROM games WHERE id = ?", [game_id]).fetchone()[0])

    def entry_times(self, game_id: int, kind: str) -> dict[int, float]:
        """For each round, when an entry of this kind was last made for it."""
        query = """SELECT json_extract(value, '$.round'), max(created) FROM entries, json_each(data)
            WHERE game_id = :game AND instr(data, json_quote(:kind)) AND json_extract(value, '$.kind') = :kind
            GROUP BY 1"""
        return dict(self._db.execute(query, {"game": game_id, "kind": kind}))

    def mark(self) -> tuple[int, int]:
        """The newest game and the latest change. One of them grows with whatever is played."""
        query = "SELECT (SELECT max(id) FROM games), (SELECT max(changed) FROM games)"
        newest, change = self._db.execute(query).fetchone()
        return newest or 0, change or 0

    def finished_since(self, mark: Sequence[int]) -> int:
        query = "SELECT count(*) FROM games WHERE finished AND deleted IS NULL AND (id > ? OR changed > ?)"
        return int(self._db.execute(query, list(mark)).fetchone()[0])

    def append(self, game_id: int, key: str, decide: Callable[[StoredGame[Any]], Sequence[object]]) -> bool:
        """Log what `decide` makes of the game as it is now: entries that are undone as one.

        False if nothing was logged, because the key was seen before or there is no entry.
        """
        with writing(self._db):
            if self._seen(game_id, key):
                return False
            game = self._existing(game_id)
            if not (data := decide(game)):
                return False
            self._log(game_id, game.version + 1, key, time.time(), data=data)
            self._count_change(game_id)
            self.replay(game_id)
            return True

    def undo(self, game_id: int, key: str, last: int) -> None:
        """Take back the row `last`: the game's last step, or its last undo, which is a redo."""
        with writing(self._db):
            if self._seen(game_id, key):
                return
            game = self._existing(game_id)
            if not last or last not in (game.last, game.last_undo):
                raise RuleError(Code.STALE)
            self._log(game_id, game.version + 1, key, time.time(), undoes=last)
            self._count_change(game_id)
            self.replay(game_id)

    def delete(self, game_id: int) -> None:
        """Moves a game into the bin. It keeps its key, as a rematch, unless a new game takes that."""
        query = "UPDATE games SET deleted = ? WHERE id = ? AND deleted IS NULL"
        with freeing(self._db, self._folder):
            self._db.execute(query, [time.time(), min(game_id, _LARGEST_ID)])
            self._settings.touch()

    def bring_back(self, game_id: int) -> None:
        query = "UPDATE games SET deleted = NULL WHERE id = ?"
        with writing(self._db):
            if not self._db.execute(query, [min(game_id, _LARGEST_ID)]).rowcount:
                raise RuleError(Code.NO_GAME)
            self._settings.touch()

    def binned(self) -> list[GameRow]:
        """The games in the bin, the last to be deleted first."""
        return self._listed("WHERE deleted IS NOT NULL ORDER BY deleted DESC", {})

    def purge(self, game_id: int) -> None:
        with freeing(self._db, self._folder):
            Identities(self._db).retire_games(game_id)
            self._db.execute("DELETE FROM games WHERE id = ?", [game_id])

    def recent(self, limit: int, offset: int = 0, **filters: object) -> list[GameRow]:
        """Games, the last to change first. Filters: `kind`, `finished`, `counts`, `player`, `table`."""
        which = f"{_where(filters)} ORDER BY changed DESC, updated DESC, id DESC LIMIT :limit OFFSET :offset"
        return self._listed(which, {**filters, "limit": limit, "offset": offset})

    def by_day(self, limit: int = -1, offset: int = 0, **filters: object) -> list[GameRow]:
        """As `recent`, by when each game began."""
        which = f"{_where(filters)} ORDER BY created DESC, id DESC LIMIT :limit OFFSET :offset"
        return self._listed(which, {**filters, "limit": limit, "offset": offset})

    def with_totals(self, kind: str, totals: Mapping[int, int]) -> list[int]:
        """The games in which each of these players has this total."""
        query = """SELECT id FROM results JOIN games ON id = game_id
            WHERE player_id = ? AND total = ? AND kind = ? AND deleted IS NULL"""
        found = [{game for (game,) in self._db.execute(query, [*pair, kind])} for pair in totals.items()]
        return sorted(set.intersection(*found))

    def _listed(self, which: str, values: dict[str, object]) -> list[GameRow]:
        query = f"SELECT id, kind, title, finished, round, created, updated, deleted FROM games {which}"
        return [
            GameRow(id, kind, title, bool(over), round, began, updated, load_results(self._db, id), deleted)
            for id, kind, title, over, round, began, updated, deleted in self._db.execute(query, values)
        ]

    def count(self, **filters: object) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM games {_where(filters)}", filters).fetchone()[0])

    def tokens(self) -> dict[int, int]:
        query = """SELECT player_id, sum(tokens) FROM results JOIN games ON id = game_id
            WHERE finished AND deleted IS NULL GROUP BY player_id"""
        return dict(self._db.execute(query))

    def _existing(self, game_id: int) -> StoredGame[Any]:
        if not (game := self.get(game_id)):
            raise RuleError(Code.NO_GAME)
        return game

    def _seen(self, game_id: int, key: str) -> bool:
        query = "SELECT 1 FROM entries WHERE game_id = ? AND key = ?"
        return bool(self._db.execute(query, [min(game_id, _LARGEST_ID), key]).fetchone())

    def _log(
        self, game_id: int, seq: int, key: str, now: float, data: object = None, undoes: int | None = None
    ) -> None:
        values = [game_id, seq, key, None if undoes else json.dumps(data), undoes, now]
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", values)
        self._db.execute("UPDATE games SET version = ?, updated = ? WHERE id = ?", [seq, now, game_id])

    def _count_change(self, game_id: int, dated: bool = False) -> None:
        """A game that arrives with a date of its own takes its place among those of that time."""
        earlier = "SELECT changed FROM games AS other WHERE updated <= games.updated ORDER BY changed DESC"
        count = earlier if dated else "SELECT max(changed) + 1 FROM games"
        self._db.execute(f"UPDATE games SET changed = ({count}) WHERE id = ?", [game_id])

    def _read(self, game_id: int) -> StoredGame[Any] | None:
        """Goes on from the game's snapshot, unless that is of another history or something was undone."""
        kept = slot(self._folder, game_id).stored
        query = "SELECT version, uid, kind, setup, created FROM games WHERE id = ?"
        if not (row := self._db.execute(query, [min(game_id, _LARGEST_ID)]).fetchone()):
            return None
        version, uid, kind_id, setup, created = row
        kind, origin = KINDS[kind_id], (self._settings.epoch, *row[1:])
        if kept and kept.version <= version and kept.mark == (origin, self._rows(game_id, kept.version)):
            rows = self._rows(game_id, kept.version + 1, version)
            if all(undoes is None for _, _, undoes, *_ in rows):
                return self._continued(kept, rows, version, origin)
        setup = self._setup(game_id, setup)
        new = StoredGame(game_id, uid, kind_id, setup, (), kind.load(setup), {}, created)
        return self._continued(new, self._rows(game_id, 0, version), version, origin)

    def _rows(self, game_id: int, first: int, last: int | None = None) -> list[Any]:
        query = """SELECT seq, data, undoes, key, created FROM entries
            WHERE game_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"""
        rows = self._db.execute(query, [game_id, first, first if last is None else last]).fetchall()
        for kind, version, old, new in self._handovers(game_id, first):
            rows = [
                (seq, json.dumps(renumbered(json.loads(data), kind, {old: new})), *rest)
                if data and seq <= version
                else (seq, data, *rest)
                for seq, data, *rest in rows
            ]
        return rows

    def _setup(self, game_id: int, stored: str) -> Any:
        setup = json.loads(stored)
        for kind, _, old, new in self._handovers(game_id):
            setup = renumbered(setup, kind, {old: new})
        return setup

    def _handovers(self, game_id: int, since: int = 0) -> list[Any]:
        query = """SELECT kind, handovers.version, old, new FROM handovers JOIN games ON games.id = game_id
            WHERE game_id = ? AND handovers.version >= ? ORDER BY handovers.id"""
        return self._db.execute(query, [game_id, since]).fetchall()

    def _continued(
        self, stored: StoredGame[Any], rows: list[Any], version: int, origin: object
    ) -> StoredGame[Any]:
        kind, (steps, undone) = KINDS[stored.kind], _steps(rows)
        if rows:
            last_undo = max(undone, default=0)
            stored = replace(stored, last_undo=last_undo, undone_step=undone[last_undo][1] if undone else ())
        if steps:
            new, last = tuple(entry for step in steps.values() for entry in step), max(steps)
            game = kind.replay(stored.game, map(kind.load_entry, new))
            stored = replace(
                stored, entries=stored.entries + new, game=game, last=last, last_step=steps[last]
            )
        names = self._players.names(kind.players(stored.game))
        mark = (origin, rows[-1:]) if rows or not version else stored.mark
        return replace(stored, game=kind.named(stored.game, names), names=names, version=version, mark=mark)

    def replay(self, game_id: int) -> None:
        """Stores the game's outcome. It runs before each commit, so a log that does not replay is refused."""
        if stored := self._read(game_id):
            save_outcome(self._db, game_id, KINDS[stored.kind].outcome(stored.game))

    def refresh_outcomes(self) -> None:
        """Replays every game once, after a migration has said that results may have changed."""
        if not self._settings.get("stale-outcomes"):
            return
        with writing(self._db):
            for game_id in self.ids():
                with suppress(LookupError, ValueError):  # A damaged game must not keep the others shut.
                    self.replay(game_id)
            self._settings.set("stale-outcomes", False)


def _steps(rows: list[Any]) -> tuple[dict[int, Step], dict[int, tuple[int, Step]]]:
    """The steps that stand, by their row, and those that a redo can bring back, by the row of their undo."""
    steps: dict[int, Step] = {}
    undone: dict[int, tuple[int, Step]] = {}
    for seq, data, undoes, *_ in rows:
        if undoes is None:
            steps[seq] = tuple(json.loads(data))
            undone.clear()
        elif undoes in undone:
            steps.update([undone.pop(undoes)])
        else:
            undone[seq] = undoes, steps.pop(undoes)
    return steps, undone


_FILTERS = {
    "kind": "kind = :kind",
    "finished": "finished = :finished",
    "counts": "counts = :counts",
    "player": "id IN (SELECT game_id FROM results WHERE player_id = :player)",
    "table": "id IN (SELECT game_id FROM table_games WHERE table_uid = :table)",
}


def _where(filters: Mapping[str, object]) -> str:
    terms = [_FILTERS[name] for name, value in filters.items() if value is not None]
    return " AND ".join(["WHERE deleted IS NULL", *terms])
