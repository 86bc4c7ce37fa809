"""Backups, and restoring from them."""

import io
import random
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.clients import joined_client
from tests.webapp.filling import add_everything, add_game, contents, upload
from vision.reading import Reading
from webapp import access
from webapp.app import close_app, create_app
from webapp.services import backups
from webapp.services.backups import BackupError
from webapp.store.statistics import records

TRIES = 40


@pytest.fixture
def backup(client, store):
    add_everything(client, store)
    return client.get("/_/backup").data


def restore(client, data):
    return upload(client, "/_/restore", "backup", data)


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return buffer.getvalue()


def with_sql(backup, folder, script):
    files = members(backup)
    (folder / "changed.db").write_bytes(files["phase10.db"])
    with closing(sqlite3.connect(folder / "changed.db")) as db:
        db.executescript(script)
    return zipped({**files, "phase10.db": (folder / "changed.db").read_bytes()})


def everything_under(folder):
    return sorted(path for path in folder.rglob("*") if path.name != "changed.db")


def test_a_backup_restores_everything_on_another_computer(backup, store, tmp_path):
    other = create_app(tmp_path / "other")
    assert "The backup is restored" in restore(joined_client(other), backup).text
    assert contents(other.extensions["store"]) == contents(store)
    close_app(other)


def test_a_restore_keeps_what_it_replaces_and_everyone_stays_joined(backup, client, store):
    then = contents(store)
    later = add_game(store, "game-00.csv")
    store.photos.add(b"later", (1, 1), "hand", Reading(), later)
    now, key, epoch = contents(store), access.join_key(store), store.settings.epoch
    assert restore(client, backup).status_code == 200
    assert (contents(store), access.join_key(store)) == (then, key)
    assert store.settings.epoch != epoch
    assert add_game(store, "game-00.csv") > later
    (kept,) = (store.folder / "backups").iterdir()
    restore(client, kept.read_bytes())
    assert contents(store) == now


def test_a_restore_that_is_sent_twice_leaves_the_one_copy_which_a_page_shows(backup, client, store):
    add_game(store, "game-00.csv")
    now = contents(store)
    for _ in range(2):
        restore(client, backup)
    (copy,) = (store.folder / "backups").iterdir()
    assert copy.name in client.get("/data").text
    with client.get("/_/backup/replaced", query_string={"name": copy.name}) as download:
        restore(client, download.data)
    assert contents(store) == now
    client.send("/_/backup/replaced/delete", name=[copy.name, "../phase10.db"])
    assert (copy.exists(), len(backups.copies(store.folder)), contents(store)) == (False, 1, now)


def test_a_backup_of_the_first_release_opens_whole(client, store):
    """Never make this file again: it stands for the backups that users have."""
    assert restore(client, Path(__file__).with_name("backup-0.1.0.zip").read_bytes()).status_code == 200
    assert {(one.name, one.kind): (one.won, one.points, one.tokens) for one in records(store)} == {
        ("Ana", "num-stop"): (1, 8, 0),
        ("Ben", "num-stop"): (0, 2, 0),
        ("Anna", "ten-phase"): (0, 10, 0),
        ("Ben", "ten-phase"): (1, 10, 10),
        ("Clara", "ten-phase"): (0, 55, -10),
    }
    (photo,) = store.photos.confirmed()
    assert (store.photos.path(photo).read_bytes(), photo.game_id, store.photos.cap_mb) == (
        b"a picture",
        2,
        123,
    )
    assert (store.phase_lists.all(), store.db["decisions"].count) == ({"Oma’s": ["set3+run4"]}, 1)


def test_a_backup_of_release_0_2_0_brings_its_lesson_which_the_next_backup_keeps(client, store):
    """Never make this file again either."""
    assert restore(client, Path(__file__).with_name("backup-0.2.0.zip").read_bytes()).status_code == 200
    lessons, backup = store.lessons.all(), client.get("/_/backup").data
    assert [str(lesson.card) for lesson in lessons.values()] == ["W"]
    assert [player.total for player in store.games.get(1).game.players] == [0, 40]
    store.lessons.forget(*lessons)
    restore(client, backup)
    assert store.lessons.all() == lessons


def test_a_backup_may_be_larger_than_any_other_upload(app, backup, client):
    app.config["MAX_CONTENT_LENGTH"] = len(backup) // 2
    assert "The backup is restored" in restore(client, backup).text


def test_a_backup_does_not_hold_the_key(backup, store):
    assert access.join_key(store).encode() not in members(backup)["phase10.db"]


def test_a_backup_that_was_unzipped_and_zipped_again_restores(backup, client, store):
    before = contents(store)
    files = {f"My backup/{name}": data for name, data in members(backup).items()}
    assert (
        restore(client, zipped({**files, "__MACOSX/._x": b"", "My backup/notes.txt": b""})).status_code == 200
    )
    assert contents(store) == before


def test_results_are_replayed_and_not_believed(backup, client, store, tmp_path):
    before = contents(store)
    assert restore(client, with_sql(backup, tmp_path, "UPDATE results SET tokens = 99")).status_code == 200
    assert contents(store) == before


def refused(client, store, data, words):
    before, files = contents(store), everything_under(store.folder.parent)
    answer = restore(client, data)
    assert (answer.status_code, contents(store), everything_under(store.folder.parent)) == (
        422,
        before,
        files,
    )
    assert words in answer.text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda files: b"", "not a backup"),
        (lambda files: b"round,player,cards", "not a backup"),
        (lambda files: zipped({"holiday.jpg": b""}), "not a backup"),
        (lambda files: zipped(files)[:-100], "cut off"),
        (lambda files: zipped({**files, "phase10.db": b""}), "damaged"),
        (lambda files: zipped({**files, "phase10.db": files["phase10.db"][:9000]}), "damaged"),
        (lambda files: zipped({**files, "phase10-backup.json": b"[]"}), "damaged"),
        (lambda files: zipped({**files, "phase10-backup.json": b'{"version": 2}'}), "newer version"),
        (lambda files: zipped({**files, "photos/../../../../out.jpg": b"x"}), "damaged"),
    ],
)
def test_a_bad_file_changes_nothing(backup, client, store, change, words):
    refused(client, store, change(members(backup)), words)


def test_a_backup_cannot_write_to_an_absolute_path(backup, client, store, tmp_path):
    refused(client, store, zipped({**members(backup), str(tmp_path / "out.jpg"): b"x"}), "damaged")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("UPDATE entries SET data = '[{}]'", "damaged"),
        ("UPDATE games SET updated = 'noon'", "damaged"),
        ("UPDATE games SET kind = 'chess'", "damaged"),
        ("DELETE FROM players", "damaged"),
        ("UPDATE players SET name = printf('%.*c', 41, 'x')", "damaged"),
        ("UPDATE players SET name = printf('%.*c', 3000000, 'x') WHERE id = 1", "damaged"),
        ("DROP TABLE decisions", "damaged"),
        ("UPDATE photos SET reading = '7'", "damaged"),
        ("INSERT INTO lessons VALUES ('a', 'W', 1, '{}')", "damaged"),
        ("UPDATE settings SET value = '\"many\"'", "damaged"),
        ("UPDATE games SET setup = json_set(setup, '$.rules.v', 2) WHERE id = 2", "newer version"),
        ("UPDATE _sqlite_migrations SET name = name || '-next'", "newer version"),
    ],
)
def test_a_bad_database_changes_nothing(backup, client, store, tmp_path, script, words):
    refused(client, store, with_sql(backup, tmp_path, script), words)


@pytest.mark.parametrize(("limit", "most"), [("MAX_UNPACKED_BYTES", 1_000_000), ("MAX_FILES", 3)])
def test_a_backup_past_a_limit_is_refused(backup, client, store, monkeypatch, limit, most):
    monkeypatch.setattr(backups, limit, most)
    refused(client, store, zipped({**members(backup), "photos/ab.jpg": bytes(1_000_000)}), "more than")


def test_a_restore_that_fails_at_the_last_step_changes_nothing(backup, store):
    store.photos.delete_all()
    before = contents(store)
    store.db.execute(
        "CREATE TEMP TRIGGER failing BEFORE INSERT ON main.photos BEGIN SELECT RAISE(ABORT, ''); END"
    )
    with pytest.raises(sqlite3.Error):
        backups.restore(store, io.BytesIO(backup))
    assert contents(store) == before


def damage(rng, data):
    changed = bytearray(data[: rng.choice([None, None, None, rng.randrange(len(data))])] or b"x")
    used = [place for place, byte in enumerate(changed) if byte] or [0]
    for _ in range(rng.randint(1, 3)):
        changed[rng.choice(used[-300:] if rng.random() < 0.3 else used)] = rng.randrange(256)
    return bytes(changed)


@pytest.mark.slow
@pytest.mark.parametrize("inside", [False, True], ids=["the zip", "the database"])
def test_any_damage_gives_working_pages_or_a_refusal_that_changes_nothing(
    backup, client, store, tmp_path, inside
):
    rng, files, refusals = random.Random(7), members(backup), 0
    for _ in range(TRIES):
        data = (
            zipped({**files, "phase10.db": damage(rng, files["phase10.db"])})
            if inside
            else damage(rng, backup)
        )
        before = contents(store)
        with (tmp_path / "upload").open("w+b") as file:
            file.write(data)
            try:
                backups.restore(store, file)
            except BackupError:
                refusals += 1
                assert contents(store) == before
                continue
        assert all(client.get(page).status_code == 200 for page in ("/history", "/players"))
    assert refusals > TRIES / 4
