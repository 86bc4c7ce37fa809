"""The app deletes only what was never meant to stay, whatever the clock says."""

import io
import sqlite3
import time

import pytest

from tests.clients import joined_client
from tests.webapp.filling import add_game, upload
from tests.webapp.views.tenphase.playing import Table
from vision.reading import Reading
from webapp.app import close_app, create_app
from webapp.services.backups import pack, restore
from webapp.store import DATABASE, Confirmed, open_store

DAY = 24 * 3600


@pytest.fixture
def shift(monkeypatch):
    """Moves `time` or `monotonic` from the truth."""
    real = {"time": time.time, "monotonic": time.monotonic}
    return lambda clock, seconds: monkeypatch.setattr(time, clock, lambda: real[clock]() + seconds)


def add_photo(store, size=10, confirmed=False, game=None):
    photo = store.photos.add(bytes(size), (4, 3), "hand", Reading(), game)
    if confirmed:
        store.photos.confirm(photo, Confirmed({}))
    return photo


def files(data):
    return {file.stem for file in (data / "photos").iterdir()}


def test_a_clock_that_jumps_empties_no_bin_and_deletes_no_photo(client, store, data, shift):
    store.games.delete(add_game(store, "worked-example.csv"))
    tonight = add_photo(store)
    shift("time", 60 * DAY)
    later = add_photo(store)
    client.get("/bin")
    close_app(create_app(data))
    assert (len(store.games.binned()), files(data)) == (1, {tonight, later})


def test_the_home_page_follows_the_games_after_the_clock_has_gone_back(client, store, shift):
    shift("time", 60 * DAY)
    Table(client, "Anna", "Ben")
    shift("time", 0)
    table = Table(client, "Clara", "Dirk")
    before = client.get("/_/version").text
    table.play(Clara="out")
    assert client.get("/_/version").text != before
    assert ([game.id for game in store.games.recent(9)], client.get("/").location) == ([2, 1], "/games/2")


def test_an_unconfirmed_photo_expires_without_a_further_upload(client, store, data, shift):
    kept, unconfirmed = add_photo(store, confirmed=True), add_photo(store)
    for seconds, left in ((100, {kept, unconfirmed}), (DAY, {kept, unconfirmed}), (DAY + 200, {kept})):
        shift("monotonic", seconds)
        client.get("/_/version")
        assert files(data) == left


def test_last_weeks_unconfirmed_photo_expires_soon_after_a_start(store, data, shift):
    add_photo(store)
    shift("time", 7 * DAY)
    app = create_app(data)
    shift("monotonic", 1000)
    joined_client(app)
    close_app(app)
    assert files(data) == set()


def test_the_photos_outlive_a_database_that_was_moved_aside(data):
    with open_store(data) as store:
        photo = add_photo(store, confirmed=True)
    (data / DATABASE).rename(data / "aside.db")
    close_app(create_app(data))
    assert files(data) == {photo}


def test_a_start_finishes_what_a_kill_cut_off_and_drops_an_old_secret_hand(store, data):
    kept, secret = add_photo(store), add_photo(store)
    store.db.execute("UPDATE photos SET kind = 'own-hand' WHERE id = ?", [secret])
    (data / "photos" / f"{kept}.jpg").rename(data / "photos" / f"{kept}.pending")
    (data / "restoring-x1").mkdir()
    for name in (f"restoring-x1/{DATABASE}", "photos/0123abcd.pending"):
        (data / name).write_bytes(b"left")
    close_app(create_app(data))
    assert [file.name for file in (data / "photos").iterdir()] == [f"{kept}.jpg"]
    assert (store.photos.ids(), list(data.glob("restoring-*"))) == ([kept], [])


def test_a_backup_brings_no_secret_hand(store, tmp_path):
    add_photo(store)
    store.db.execute("UPDATE photos SET kind = 'own-hand'")
    with open_store(tmp_path / "other") as other:
        restore(other, io.BytesIO(b"".join(pack(store))))
        assert (other.photos.usage(), files(other.folder)) == ((0, 0), set())


def test_at_the_cap_the_kept_photos_stay_and_the_pages_say_that_new_ones_do_not(client, store, data):
    store.photos.set_cap(1)
    *kept, new = [add_photo(store, 400_000, confirmed=True) for _ in range(4)]
    assert (files(data), list(store.photos.unconfirmed())) == ({*kept, new}, [new])
    assert all("new ones are not kept" in client.get(page).text for page in ("/home", "/photos"))


def test_a_deletion_that_is_refused_deletes_no_file(store, data):
    photos = {add_photo(store), add_photo(store)}
    store.db.execute("CREATE TEMP TRIGGER no BEFORE DELETE ON main.photos BEGIN SELECT RAISE(ABORT, ''); END")
    with pytest.raises(sqlite3.Error):
        store.photos.delete_all()
    assert files(data) == photos


def test_a_merge_that_was_left_is_offered_again_and_then_removed(client, store, data, tmp_path, shift):
    add_game(store, "tie-replayed.csv", phases=2)
    with open_store(tmp_path / "other") as other:
        add_game(other, "worked-example.csv")
        backup = b"".join(pack(other))
    question = upload(client, "/_/merges", "backup", backup).request.path
    assert question in client.get("/data").text
    for seconds in (100, 2000):
        shift("monotonic", seconds)
        client.get("/_/version")
    assert list(data.glob("restoring-*")) == []
    assert "no longer waiting" in client.get(question).text
    client.send(f"/_{upload(client, '/_/merges', 'backup', backup).request.path}/cancel")
    assert list(data.glob("restoring-*")) == []
