"""The schema. To change it, add a migration at the end: a database runs each one only once."""

import secrets
import uuid

from sqlite_utils import Database, Migrations

from scorer.names import clean_name

migrations = Migrations("phase10")


@migrations()
def first_tables(db: Database) -> None:
    for statement in (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE)",
        # AUTOINCREMENT: an entry that waits on a phone must never reach a new game with a deleted one's id.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT UNIQUE,
            kind TEXT NOT NULL,
            setup TEXT NOT NULL,
            version INTEGER NOT NULL DEFAULT 0,
            created REAL NOT NULL,
            updated REAL NOT NULL,
            title TEXT NOT NULL DEFAULT '',
            finished INTEGER NOT NULL DEFAULT 0,
            round INTEGER NOT NULL DEFAULT 1
        )""",
        "CREATE INDEX games_by_time ON games (updated)",
        "CREATE INDEX games_by_state ON games (finished, updated)",
        # A row holds a JSON list of entries, or takes back the row that `undoes` names.
        """CREATE TABLE entries (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            key TEXT NOT NULL,
            data TEXT,
            undoes INTEGER,
            created REAL NOT NULL,
            PRIMARY KEY (game_id, seq),
            UNIQUE (game_id, key),
            CHECK ((data IS NULL) != (undoes IS NULL))
        )""",
        """CREATE TABLE results (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            player_id INTEGER NOT NULL REFERENCES players,
            seat INTEGER NOT NULL,
            total INTEGER NOT NULL,
            completed INTEGER NOT NULL,
            place INTEGER,
            won INTEGER NOT NULL,
            tokens INTEGER NOT NULL,
            PRIMARY KEY (game_id, player_id)
        )""",
        "CREATE INDEX results_by_player ON results (player_id, game_id)",
        "CREATE TABLE phase_lists (name_key TEXT PRIMARY KEY, name TEXT NOT NULL, phases TEXT NOT NULL)",
        """CREATE TABLE decisions (
            edition TEXT NOT NULL, ruling TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (edition, ruling)
        )""",
        """CREATE TABLE photos (
            id TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            game_id INTEGER REFERENCES games ON DELETE SET NULL,
            created REAL NOT NULL,
            bytes INTEGER NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            reading TEXT NOT NULL,
            confirmed TEXT
        )""",
        "CREATE INDEX photos_by_game ON photos (game_id)",
    ):
        db.execute(statement)


@migrations()
def running_records(db: Database) -> None:
    """In release 0.1.0 this made what `no_triggers` drops. Its databases know it by name."""


@migrations()
def no_triggers(db: Database) -> None:
    for trigger in ("result_added", "result_removed", "game_removed", "game_ended_or_reopened"):
        db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
    db.execute("DROP TABLE IF EXISTS records")
    # Records are summed from this index.
    db.execute("DROP INDEX results_by_player")
    db.execute("CREATE INDEX results_by_player ON results (player_id, game_id, won, total, tokens)")


@migrations()
def lessons(db: Database) -> None:
    db.execute(
        """CREATE TABLE lessons (
            source TEXT NOT NULL PRIMARY KEY, card TEXT NOT NULL, created REAL NOT NULL, data TEXT NOT NULL
        )"""
    )


@migrations()
def one_rematch_key(db: Database) -> None:
    db.execute(
        "UPDATE games SET key = replace(key, 'num-stop-rematch-', 'rematch of ') WHERE kind = 'num-stop'"
    )


@migrations()
def identities(db: Database) -> None:
    """A uid is derived here, so that a game or a player gets the same one in every copy of the database."""

    def derived(*parts: object) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(parts)))

    db.conn.create_function("derived", -1, derived)
    for table, source in (("games", "id, kind, created"), ("players", "name_key")):
        db.execute(f"ALTER TABLE {table} ADD COLUMN uid TEXT NOT NULL DEFAULT ''")
        db.execute(f"UPDATE {table} SET uid = derived({source})")
        db.execute(f"CREATE UNIQUE INDEX {table}_by_uid ON {table} (uid)")
    db.execute(
        """UPDATE games SET key = (
            SELECT 'rematch of ' || uid FROM games AS first WHERE first.id = substr(games.key, 12)
        ) WHERE key GLOB 'rematch of *'"""
    )
    db.execute(
        """CREATE TABLE former_numbers (
            subject TEXT NOT NULL, number INTEGER NOT NULL, uid TEXT NOT NULL, PRIMARY KEY (subject, number)
        )"""
    )


@migrations()
def stale_outcomes(db: Database) -> None:
    """Release 0.1.0 got some results wrong. `Games.refresh_outcomes` heeds this."""
    db.execute("INSERT INTO settings SELECT 'stale-outcomes', 'true' FROM games LIMIT 1")


@migrations()
def bin_and_hosts(db: Database) -> None:
    db.execute("ALTER TABLE games ADD COLUMN deleted REAL")
    # A table that is in use may have no browser on its computer, and must not lose what it could do.
    for setting in (("all-are-hosts", "true"), ("host-code", f'"{secrets.randbelow(10**6):06}"')):
        db.execute("INSERT INTO settings SELECT ?, ? FROM settings WHERE key = 'join-key'", setting)


@migrations()
def records_and_mergers(db: Database) -> None:
    for statement in (
        "ALTER TABLE results ADD COLUMN handicap INTEGER NOT NULL DEFAULT 0",
        "DROP INDEX results_by_player",
        "CREATE INDEX results_by_player ON results (player_id, game_id, won, total, tokens, place, handicap)",
        """CREATE TABLE attempts (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            player_id INTEGER NOT NULL REFERENCES players,
            number INTEGER NOT NULL,
            phase TEXT NOT NULL,
            rounds INTEGER NOT NULL,
            laid INTEGER NOT NULL,
            PRIMARY KEY (game_id, player_id, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE mergers (
            player_id INTEGER NOT NULL REFERENCES players,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            into_id INTEGER NOT NULL REFERENCES players,
            PRIMARY KEY (player_id, game_id)
        )""",
        "INSERT OR REPLACE INTO settings SELECT 'stale-outcomes', 'true' FROM games LIMIT 1",
    ):
        db.execute(statement)


@migrations()
def record_book(db: Database) -> None:
    for statement in (
        "ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET counts = finished AND round",
        "CREATE INDEX games_by_day ON games (created)",
        """CREATE TABLE marks (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            player_id INTEGER NOT NULL REFERENCES players,
            category TEXT NOT NULL,
            figure INTEGER NOT NULL,
            length INTEGER NOT NULL,
            PRIMARY KEY (game_id, player_id, category)
        ) WITHOUT ROWID""",
        "INSERT OR REPLACE INTO settings SELECT 'stale-outcomes', 'true' FROM games LIMIT 1",
    ):
        db.execute(statement)


@migrations()
def names_without_direction_marks(db: Database) -> None:
    """A name that is then somebody else's gets its number."""
    rename = "UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?"
    for player, old in db.execute("SELECT id, name FROM players").fetchall():
        if (clean := clean_name(old)) != old:
            for name in (f"{clean[:30]} {player}", clean):
                db.execute(rename, [name, name.casefold(), player])


@migrations()
def no_host_by_default(db: Database) -> None:
    db.execute("DELETE FROM settings WHERE key = 'all-are-hosts'")
    db.execute("DELETE FROM former_numbers WHERE subject = 'players'")


@migrations()
def changes_are_counted(db: Database) -> None:
    """The clock may be wrong, so a counter says which game changed last, and since which backup."""
    for statement in (
        "ALTER TABLE games ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
        "DROP INDEX games_by_state",
        "CREATE INDEX games_by_state ON games (finished, changed, updated)",
        "CREATE INDEX games_by_change ON games (changed, updated)",
        """UPDATE games SET changed = 1
            WHERE updated > (SELECT CAST(value AS REAL) FROM settings WHERE key = 'backed-up')""",
        """UPDATE settings SET value = json_array((SELECT coalesce(max(id), 0) FROM games), 0)
            WHERE key = 'backed-up' AND value != 'null'""",
    ):
        db.execute(statement)


@migrations()
def handovers(db: Database) -> None:
    """In a game's setup and in its rows up to `version`, the player `old` is read as `new`."""
    db.execute(
        """CREATE TABLE handovers (
            id INTEGER PRIMARY KEY,
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            version INTEGER NOT NULL,
            old INTEGER NOT NULL,
            new INTEGER NOT NULL
        )"""
    )
    db.execute("CREATE INDEX handovers_by_game ON handovers (game_id)")


@migrations()
def one_form_for_photos(db: Database) -> None:
    """Release 0.1.0 stored only the last confirmation, and later ones a list."""
    db.execute("UPDATE photos SET confirmed = '[' || confirmed || ']' WHERE confirmed GLOB '{*'")


@migrations()
def saved_tables(db: Database) -> None:
    table = "table_uid TEXT NOT NULL REFERENCES tables ON DELETE CASCADE"
    for statement in (
        """CREATE TABLE tables (
            uid TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, rules TEXT NOT NULL, surprise INTEGER NOT NULL
        )""",
        f"""CREATE TABLE table_seats (
            {table}, seat INTEGER NOT NULL, player_id INTEGER NOT NULL REFERENCES players,
            handicap TEXT NOT NULL, PRIMARY KEY (table_uid, seat), UNIQUE (table_uid, player_id)
        )""",
        f"CREATE TABLE table_games (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, {table})",
        "CREATE INDEX games_by_table ON table_games (table_uid)",
        f"""CREATE TABLE table_decisions (
            {table}, edition TEXT NOT NULL, ruling TEXT NOT NULL, text TEXT NOT NULL,
            PRIMARY KEY (table_uid, edition, ruling)
        )""",
    ):
        db.execute(statement)
