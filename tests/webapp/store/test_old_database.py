"""Each committed database was made by its release. Never regenerate it: add one for a later format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from webapp.services.labels import label
from webapp.store import DATABASE, open_store


def test_a_database_of_the_first_release_opens_whole(data):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.1.0.db"), data / DATABASE)
    with open_store(data) as store:
        finished, running = (store.games.get(game_id).game for game_id in (1, 2))
        assert [(player.name, player.total, player.tokens) for player in finished.ranking] == [
            ("Anna", 0, 10),
            ("Ben", 55, 0),
            ('Zoë, "Z"', 155, -10),
        ]
        assert finished.rules.own_list.name == "Ours"
        assert (running.current.number, running.current.out.name) == (2, "Ben")
        assert store.games.tokens() == {1: 10, 2: -10, 3: 0}
        assert store.phase_lists.all() == {"Ours": ["even4+colour-run4", "set2"]}
        assert [row["text"] for row in store.db["decisions"].rows] == ["We shuffle."]
        (photo,) = store.photos.confirmed()
        assert [(mark["read"], mark["card"]) for mark in label(photo)["marks"]] == [("R1", "R11"), ("W", "W")]


def test_a_database_of_release_0_2_0_opens_with_its_lesson(data):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.2.0.db"), data / DATABASE)
    with open_store(data) as store:
        assert [player.total for player in store.games.get(1).game.players] == [0, 40]
        assert store.games.get(1).uid == "8692af22-56a0-4738-9e10-2986e09b54e3"
        assert store.identities.uid("players", 2) == "e185c68f-12b9-4375-ae09-da203466223d"
        (photo,) = store.photos.confirmed()
        assert [(mark["read"], mark["card"]) for mark in label(photo)["marks"]][1:] == [
            ("B10", "B10"),
            (None, "W"),
        ]
        assert {source: str(one.card) for source, one in store.lessons.all().items()} == {photo.key(2): "W"}


def test_an_upgraded_database_has_the_schema_of_a_new_one_and_a_copy_of_itself(data, tmp_path):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.1.0.db"), data / DATABASE)
    query = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name != '_sqlite_migrations'"
    with open_store(data) as old, open_store(tmp_path / "new") as new:
        assert set(old.db.execute(query)) == set(new.db.execute(query))
        assert old.db.triggers == []
    (copy,) = (data / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT count(*) FROM games").fetchone() == (2,)


def test_a_num_stop_rematch_of_the_first_release_is_still_found(data):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.1.0.db"), data / DATABASE)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("UPDATE games SET kind = 'num-stop', key = 'num-stop-rematch-1' WHERE id = 2")
    with open_store(data) as store:
        assert store.games.find(f"rematch of {store.identities.uid('games', 1)}") == 2


def test_an_upgrade_replays_every_result_and_a_damaged_game_does_not_stop_it(data):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.1.0.db"), data / DATABASE)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("UPDATE results SET tokens = 99")
        db.execute("UPDATE entries SET data = '[{}]' WHERE game_id = 2 AND seq = 1")
    with open_store(data) as store:
        assert store.games.tokens() == {1: 10, 2: -10, 3: 0}


def test_stored_names_lose_the_marks_that_break_the_awards_and_the_picture(data):
    data.mkdir()
    shutil.copy(Path(__file__).with_name("phase10-0.2.0.db"), data / DATABASE)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        for player, name in enumerate(("A\u202enn\ufffe", "Ann"), 1):
            db.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", [name, name.lower(), player])
    with open_store(data) as store:
        assert [player.name for player in store.games.get(1).game.players] == ["Ann 1", "Ann"]
