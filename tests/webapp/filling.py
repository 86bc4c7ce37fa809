"""Puts games and photos into a store, and lists all that a store holds."""

import io
from pathlib import Path

from scorer import Card
from scorer.numstop.kind import NUM_STOP
from scorer.sheets import read_sheet
from scorer.tenphase import Handicap, Rules
from scorer.tenphase.kind import TEN_PHASE
from tests.scorer.numstop.playing import entries_of
from vision.reading import Reading
from webapp.services.games import create
from webapp.store.photos import Confirmed
from webapp.store.statistics import records
from webapp.store.tables import SavedTable, TableSeat

GAMES = Path(__file__).parents[1] / "scorer" / "sheets" / "games"
TABLE = "00000000-0000-4000-8000-000000000001"
TABLES = (
    "tables",
    "table_seats",
    "table_games",
    "table_decisions",
    "games",
    "entries",
    "results",
    "attempts",
    "mergers",
    "players",
    "photos",
    "phase_lists",
    "decisions",
)


def add_game(store, file, **rules):
    return create(store, TEN_PHASE, read_sheet((GAMES / file).read_bytes(), store.players.named, **rules))


def add_num_stop(client, store):
    """In an empty store: Ana beats Ben by 8 to 2."""
    game_id = int(client.send("/_/num-stop", name=["Ana", "Ben"], rounds=1).json["next"].rsplit("/", 1)[1])
    moves = [NUM_STOP.dump_entry(entry) for entry in entries_of("Ana R3 B5 bank, Ben G2 bank, pile-empty")]
    store.games.append(game_id, "all", lambda stored: moves)
    return game_id


def add_everything(client, store):
    add_num_stop(client, store)
    game = add_game(store, "tie-replayed.csv", phases=2, stake=10)
    photo = store.photos.add(b"a picture", (4, 3), "hand", Reading(), game)
    store.photos.confirm(photo, Confirmed({2: ((None, Card(12)),)}))
    store.phase_lists.save("Oma’s", ["set3+run4"])
    store.decisions.set("mattel-2018", "stock-empty", "Shuffle")
    seats = [TableSeat(one.id, one.name, Handicap(1)) for one in store.games.get(game).game.players]
    store.tables.save(SavedTable(TABLE, "Family", Rules(mercy=2), seats))
    store.photos.set_cap(123)


def contents(store):
    rows = {table: sorted(store.db.execute(f"SELECT * FROM {table}"), key=str) for table in TABLES}
    return (
        rows,
        {file.name: file.read_bytes() for file in (store.folder / "photos").iterdir()},
        store.photos.cap_mb,
        records(store),
    )


def upload(client, url, field, data, **fields):
    return client.post(url, data={field: (io.BytesIO(data), "file"), **fields}, follow_redirects=True)
