"""Turns a backup's database into one that this app can trust, away from the live data."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scorer import RuleError
from scorer.phases import Phase
from webapp.services.backup.archive import BackupError
from webapp.store import DATABASE, Store, StoreError, explain_failure, prepare
from webapp.store.identities import FORMER_NUMBERS
from webapp.store.migrations import migrations

_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
_TIMES = ("created", "updated", "deleted")
_YEAR_3000 = 32_503_680_000


def vet(unpacked: Path, clean: Path) -> None:
    """Copy the rows into a new database in `clean`, and replay every game there."""
    try:
        _check_schema(unpacked / DATABASE)
        prepare(unpacked)
        prepare(clean)
        with Store(clean) as store, attached(store, unpacked), store.writing():
            copy_rows(store)
            _check_values(store)
            _read_the_rest(store)
            _replay_all(store)
    except (StoreError, sqlite3.Error) as error:
        failure = explain_failure(error, clean)
        if failure and failure.code in ("full", "failing"):
            raise
        raise BackupError("newer" if failure and failure.code == "newer" else "damaged") from error
    except _UNREADABLE as error:
        newer = isinstance(error, RuleError) and error.reason.code.endswith("newer")
        raise BackupError("newer" if newer else "damaged") from error


@contextmanager
def attached(store: Store, folder: Path) -> Iterator[None]:
    store.db.execute("ATTACH ? AS other", [str(folder / DATABASE)])
    try:
        yield
    finally:
        store.db.execute("DETACH other")


def copy_rows(store: Store) -> None:
    """Replace every row with the attached database's. Its schema stays out, and ours checks the rows."""
    db = store.db
    db.execute("PRAGMA defer_foreign_keys = ON")
    numbers = store.identities.game_numbers(dict(db.execute("SELECT id, uid FROM other.games")))
    db.conn.create_function("number_here", 1, numbers.get)
    store.identities.retire_games()
    tables = _tables(store)
    for table in reversed(tables):
        db.execute(f'DELETE FROM main."{table}"')
    for table in tables:
        names, game = [column.name for column in db.table(table).columns], _game_column(table)
        values = ", ".join(f"number_here({name})" if name == game else f"[{name}]" for name in names)
        db.execute(f'INSERT INTO main."{table}" SELECT {values} FROM other."{table}"')


def _game_column(table: str) -> str:
    return "id" if table == "games" else "game_id"


def _tables(store: Store) -> list[str]:
    own = ("sqlite_", migrations.migrations_table, FORMER_NUMBERS)
    return [table for table in store.db.table_names() if not table.startswith(own)]


def _check_schema(path: Path) -> None:
    """An empty file is a valid database, and a view could run for ever."""
    with closing(sqlite3.connect(path)) as db:
        found = set(db.execute("SELECT type, name FROM sqlite_master"))
    if ("table", "games") not in found or any(kind == "view" for kind, _ in found):
        raise BackupError("damaged")


def _check_values(store: Store) -> None:
    for table in _tables(store):
        columns = store.db.table(table).columns
        wrong = " OR ".join(f"typeof([{one.name}]) NOT IN ('null', '{one.type.lower()}')" for one in columns)
        if store.db.table(table).count_where(wrong):
            raise BackupError("damaged")
        for _ in store.db.execute(f'SELECT * FROM "{table}"'):
            pass  # Raises on text that is not UTF-8.
    times = " OR ".join(f"{time} NOT BETWEEN 0 AND {_YEAR_3000}" for time in _TIMES)
    if store.db.table("games").count_where(times) or store.db.table("settings").count_where(
        "NOT json_valid(value)"
    ):
        raise BackupError("damaged")
    for table in ("games", "players"):
        if store.db.table(table).count_where("length(uid) != 36 OR uid GLOB '*[^0-9a-f-]*'"):
            raise BackupError("damaged")


def _read_the_rest(store: Store) -> None:
    """Each of these raises on what it cannot read."""
    if store.photos.cap_mb < 0:
        raise BackupError("damaged")
    for (photo_id,) in store.db.execute("SELECT id FROM photos").fetchall():
        store.photos.get(photo_id)
    store.lessons.all()
    for phases in store.phase_lists.all().values():
        tuple(map(Phase.parse, phases))


def _replay_all(store: Store) -> None:
    for (game_id,) in store.db.execute("SELECT id FROM games").fetchall():
        store.games.replay(game_id)
    store.settings.set("stale-outcomes", False)
