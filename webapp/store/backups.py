"""The database as a whole: copied out, checked, and copied in. A table that is added needs no change here."""

import hashlib
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from scorer.names import MAX_NAME
from scorer.phases import Phase
from webapp.store import Store
from webapp.store.database import DATABASE, prepare
from webapp.store.identities import FORMER_NUMBERS
from webapp.store.migrations import migrations
from webapp.store.photos import PRIVATE

_OWN_SETTINGS = ("join-key", "join-code", "address", "hosts", "host-code", "cookies", "backed-up")
"""They belong to the running app: no backup holds them, and no restore changes them."""
_OF_GAMES = ("games", "entries", "handovers", "results", "attempts", "marks", "players", "photos")
_NEVER_MERGED = ("settings", "lessons", "mergers")

_LONGEST_VALUE = 2_000_000
_TIMES = ("created", "updated", "deleted")
_YEAR_3000 = 32_503_680_000


def image(store: Store) -> tuple[bytes, list[str]]:
    """The database as a backup holds it, and the ids of its photos."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        store.db.conn.backup(copy)
        copy.executemany("DELETE FROM settings WHERE key = ?", zip(_OWN_SETTINGS))
        copy.execute("VACUUM")
        return copy.serialize(), [photo for (photo,) in copy.execute("SELECT id FROM photos")]


def rebuild(untrusted: Path, clean: Path) -> None:
    """Copy a folder's rows into a new database, and read them all there. Raises on any that is damaged."""
    _check_file(untrusted / DATABASE)
    prepare(untrusted)
    prepare(clean)
    with Store(clean) as store, attached(store, untrusted), store.writing():
        _copy_rows(store)
        store.db.execute("DELETE FROM main.photos WHERE kind = ?", [PRIVATE])
        _check_values(store)
        store.photos.find(store.photos.ids())
        store.lessons.all()
        store.tables.all()
        for phases in store.phase_lists.all().values():
            tuple(map(Phase.parse, phases))
        for game_id in store.games.ids():
            store.games.replay(game_id)
        store.settings.set("stale-outcomes", False)


@contextmanager
def attached(store: Store, folder: Path) -> Iterator[None]:
    store.db.execute("ATTACH ? AS other", [str(folder / DATABASE)])
    try:
        yield
    finally:
        store.db.execute("DETACH other")


def replace_rows(store: Store) -> None:
    """Replaces all rows with those of the attached database, which `rebuild` made."""
    own = {key: store.settings.get(key) for key in _OWN_SETTINGS}
    _copy_rows(store)
    for key, value in (own | {"backed-up": store.games.mark()}).items():
        store.settings.set(key, value)
    store.settings.touch()


def add_other_rows(store: Store, backup: Store, numbers: Mapping[str, Mapping[int, int]]) -> None:
    """Adds the rows that are not a game's, such as phase lists, unless their key is here already.

    `numbers` has, for `games` and `players`, the number here for each one in the backup.
    """
    for table, row, references in list(_other_rows(store, backup)):
        mapped = {at: numbers[to].get(row[at]) for at, to in references.items() if to in numbers}
        if None not in mapped.values():
            store.db.table(table).insert(row | mapped, ignore=True)


def other_players(store: Store, backup: Store) -> set[int]:
    """The players whom `add_other_rows` needs."""
    rows = _other_rows(store, backup)
    return {row[at] for _, row, references in rows for at, to in references.items() if to == "players"}


def _other_rows(store: Store, backup: Store) -> Iterator[tuple[str, dict[str, Any], dict[str, str]]]:
    """Each with the tables that its columns refer to. What is here already gets no further players."""
    tables = [table for table in _tables(store) if table not in (*_OF_GAMES, *_NEVER_MERGED)]
    keys = {table: {key for key, _ in store.db.table(table).pks_and_rows_where()} for table in tables}
    for table in tables:
        foreign = {str(key.column): key.other_table for key in store.db.table(table).foreign_keys}
        for row in backup.db.table(table).rows:
            references = {at: to for at, to in foreign.items() if row[at] is not None}
            has_parent = any(row[at] in keys.get(to, ()) for at, to in references.items())
            players = {
                at: backup.mergers.present(row[at]) for at, to in references.items() if to == "players"
            }
            if not (has_parent and players):
                yield table, row | players, references


def digest(store: Store) -> bytes:
    """A hash of all but the settings. Empty if there is nothing else."""
    rows = (row for table in _tables(store) if table != "settings" for row in _rows(store, table))
    total, is_empty = hashlib.sha256(), True
    for row in rows:
        total.update(repr(row).encode())
        is_empty = False
    return b"" if is_empty else total.digest()


def _rows(store: Store, table: str) -> sqlite3.Cursor:
    return store.db.execute(f'SELECT * FROM main."{table}"')


def _copy_rows(store: Store) -> None:
    """The attached database's schema stays out, and ours checks the rows."""
    db = store.db
    db.execute("PRAGMA defer_foreign_keys = ON")
    numbers = store.identities.game_numbers(dict(db.execute("SELECT id, uid FROM other.games")))
    db.conn.create_function("number_here", 1, numbers.get)
    store.identities.retire_games()
    tables = _tables(store)
    for table in reversed(tables):
        db.execute(f'DELETE FROM main."{table}"')
    for table in tables:
        names, game = [one.name for one in db.table(table).columns], "id" if table == "games" else "game_id"
        values = ", ".join(f"number_here({name})" if name == game else f"[{name}]" for name in names)
        db.execute(f'INSERT INTO main."{table}" SELECT {values} FROM other."{table}"')


def _tables(store: Store) -> list[str]:
    own = ("sqlite_", migrations.migrations_table, FORMER_NUMBERS)
    return [table for table in store.db.table_names() if not table.startswith(own)]


def _check_file(path: Path) -> None:
    """An empty file is a valid database, a view could run for ever, and a value can have a gigabyte."""
    with closing(sqlite3.connect(path)) as db:
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        found = set(db.execute("SELECT type, name FROM sqlite_master"))
        if ("table", "games") not in found or any(kind == "view" for kind, _ in found):
            raise ValueError("not this app's database")
        for table in (name.replace('"', '""') for kind, name in found if kind == "table"):
            for _ in db.execute(f'SELECT * FROM "{table}"'):
                pass  # Raises on a value past the limit, and on text that is not UTF-8.


def _check_values(store: Store) -> None:
    bad_uid = "length(uid) != 36 OR uid GLOB '*[^0-9a-f-]*'"
    times = " OR ".join(f"{time} NOT BETWEEN 0 AND {_YEAR_3000}" for time in _TIMES)
    wrong = [
        ("games", times),
        ("games", bad_uid),
        ("players", bad_uid),
        ("tables", bad_uid),
        ("settings", "NOT json_valid(value)"),
    ]
    for table in _tables(store):
        for column in store.db.table(table).columns:
            wrong.append((table, f"typeof([{column.name}]) NOT IN ('null', '{column.type.lower()}')"))
    wrong += [(table, f"length(name) > {MAX_NAME}") for table in ("players", "phase_lists", "tables")]
    if any(store.db.table(table).count_where(where) for table, where in wrong) or store.photos.cap_mb < 0:
        raise ValueError("a value is out of its range")
