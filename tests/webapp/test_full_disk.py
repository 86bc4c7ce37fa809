"""A real disk that is full to its last byte: a small tmpfs, where the system lets the tests mount one."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browsing import open_device, running
from tests.clients import joined_client
from tests.webapp.filling import add_game
from tests.webapp.views.tenphase.playing import Table
from vision.reading import Reading
from webapp.app import close_app, create_app
from webapp.store import DATABASE, StoreError, open_store


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("may not mount a tmpfs")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk, leaving=0):
    with (disk / "films").open("ab", buffering=0) as file:
        with suppress(OSError):
            while True:
                file.write(bytes(1_000_000))
        file.truncate(file.tell() - leaving)
    assert shutil.disk_usage(disk).free <= leaving


@contextmanager
def started(disk):
    app = create_app(disk / "data")
    try:
        yield joined_client(app), app.extensions["store"]
    finally:
        close_app(app)


def add_photo(store):
    return store.photos.add(os.urandom(300_000), (4, 3), "hand", Reading(), None)


def test_games_can_be_deleted_again_and_again(disk):
    with started(disk) as (client, store):
        for game in [add_game(store, "game-00.csv") for _ in range(8)]:
            fill(disk)
            assert client.send(f"/_/games/{game}/delete").status_code == 200
        assert store.games.count() == 0


@pytest.mark.parametrize("way", ["one", "all", "cap"])
def test_deleting_photos_makes_room_for_the_hand_that_waits(disk, way):
    with started(disk) as (client, store):
        table, photo = Table(client, "Anna", "Ben"), add_photo(store)
        store.db.execute("UPDATE photos SET bytes = 60e6")
        fill(disk)
        assert table.enter("Ben", 30, key="waits").status_code == 503
        requests = {"one": ("delete", {"photo": photo}), "all": ("delete", {"all": 1})}
        path, fields = requests.get(way, ("cap", {"megabytes": 50}))
        assert client.send(f"/_/photos/{path}", **fields).status_code == 200
        assert (store.photos.get(photo), list((store.folder / "photos").iterdir())) == (None, [])
        assert table.enter("Ben", 30, key="waits").status_code == 200


def test_photos_can_be_deleted_whose_rows_outweigh_the_reserve(disk):
    with started(disk) as (client, store):
        for _ in range(12):
            add_photo(store)
        store.db.execute("UPDATE photos SET reading = reading || printf('%200000s', '')")
        store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        fill(disk)
        assert client.send("/_/photos/delete", all=1).status_code == 200
        assert store.photos.usage() == (0, 0)


@pytest.mark.browser
def test_a_deletion_overtakes_the_entry_that_waits_for_its_space(disk, browser):
    with running(disk / "data") as server:
        table = Table(joined_client(server.app), "Anna", "Ben")
        add_photo(server.store)
        page = open_device(browser, server)
        fill(disk)
        page.get_by_role("button", name="Out: Anna").tap()
        expect(page.locator("#waiting")).to_contain_text("is full")
        page.goto("/photos")
        page.get_by_role("button", name="Delete all").tap()
        page.locator("#ask").get_by_role("button", name="Yes").tap()
        expect(page.get_by_role("button", name="Delete all")).to_be_hidden()
        page.goto(f"{table.url}/board")
        expect(page.locator("[data-player=Anna] .entered")).to_be_visible()


@pytest.mark.slow
def test_the_app_starts_shows_its_games_and_gives_a_backup(disk):
    with started(disk) as (client, store):
        game = add_game(store, "game-00.csv")
    for _ in range(3):
        fill(disk)
        with started(disk) as (client, store):
            assert client.get(f"/games/{game}/board").status_code == 200
            assert DATABASE in zipfile.ZipFile(io.BytesIO(client.get("/_/backup").data)).namelist()
    fill(disk)
    with started(disk) as (client, store):
        assert client.send(f"/_/games/{game}/delete").status_code == 200


def test_an_upgrade_without_room_for_its_copy_says_so_and_leaves_no_half_of_one(disk):
    (disk / "data").mkdir()
    shutil.copy(Path(__file__).parent / "store" / "phase10-0.1.0.db", disk / "data" / DATABASE)
    fill(disk, leaving=16 * 4096)
    with pytest.raises(StoreError, match="is full"):
        open_store(disk / "data")
    assert list((disk / "data" / "backups").iterdir()) == []
    (disk / "films").unlink()
    with open_store(disk / "data") as store:
        assert store.games.count() == 2
