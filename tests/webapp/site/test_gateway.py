"""The Python side of the site, with a dictionary as the browser's storage."""

import io
import re
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.webapp.filling import add_everything, add_game
from tests.webapp.site.pages import pages_of
from webapp.services.backups import pack
from webapp.site import gateway

ROOT = "/our-games/app"
FORM = "application/x-www-form-urlencoded"


class Tab:
    def __init__(self, folder):
        self.folder, self.storage = folder, {}
        self.gateway = gateway.Gateway(folder, ROOT, [])

    def reopen(self):
        self.gateway.close()
        self.gateway = gateway.Gateway(self.folder, ROOT, self.storage.items())

    def ask(self, path, body=b"", kind=FORM, unsaved=""):
        method, url = "POST" if body else "GET", f"https://example.org{ROOT}{path}"
        status, headers, page = self.gateway.answer(method, url, [("Content-Type", kind)], body, unsaved)
        self.storage = {name: data for name, data in (self.storage | self.gateway.changes()).items() if data}
        if location := dict(headers).get("Location"):
            assert location.startswith(ROOT)
            return self.ask(location.removeprefix(ROOT))
        return status, page.decode(errors="replace")

    def restore(self, store):
        boundary, form = encode_multipart({"backup": FileStorage(io.BytesIO(b"".join(pack(store))), "file")})
        return self.ask("/_/restore", form, f'multipart/form-data; boundary="{boundary}"')


@pytest.fixture
def tab(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "COMPILED_TEMPLATES", tmp_path / "compiled")
    tab = Tab(tmp_path / "in memory")
    yield tab
    tab.gateway.close()


@pytest.mark.slow
def test_every_page_stays_under_the_sites_path_and_invites_no_other_device(tab, app, client, store):
    add_everything(client, store)
    tab.restore(store)
    tab.ask("/_/games/2/rematch", b"key=again")
    tab.reopen()
    for path in [*pages_of(app, num_stop=1, ten_phase=2), "/games/3"]:
        status, page = tab.ask(path)
        assert status == 200, path
        links = re.findall(r"""["'](/[\w/.-]+)""", page)
        assert [link for link in links if not link.startswith(ROOT)] == [], path
        assert not re.search(r'class="qr"|Add a phone|data-open="who"', page), path


def test_the_storage_keeps_the_language_the_photos_and_only_the_last_replaced_data(tab, client, store):
    add_everything(client, store)
    for name in "ABC":
        store.phase_lists.save(name, ["set3"])
        tab.restore(store)
    tab.ask("/_/device", b"language=de")
    tab.reopen()
    assert tab.ask("/data")[1].count("Stand vor einer Wiederherstellung") == 1
    assert tab.ask("/_/backup/replaced")[1].startswith("PK")
    assert [name.partition("/")[0] for name in sorted(tab.storage) if ".db/" not in name] == [
        "backups",
        "photos",
    ]
    tab.ask("/_/photos/delete", b"all=1")
    assert not any(name.startswith("photos/") for name in tab.storage)


def test_a_start_keeps_all_photos_of_a_computers_backup_and_its_cap(tab, client, store):
    add_everything(client, store)
    store.db.execute("UPDATE photos SET bytes = 70e6")
    tab.restore(store)
    tab.reopen()
    photos = tab.gateway.app.extensions["store"].photos
    assert (photos.usage()[0], photos.cap_mb) == (1, 123)


def test_it_counts_the_finished_games_that_are_in_no_backup(tab, client, store):
    add_everything(client, store)
    tab.restore(store)
    assert "in no backup" not in tab.ask("/home")[1]
    for own in (store, tab.gateway.app.extensions["store"]) * 2:
        add_game(own, "tie-replayed.csv", phases=2)
    assert "2 finished games are in no backup" in tab.ask("/home")[1]
    tab.ask("/_/backup")
    assert "2 finished games are in no backup" in tab.ask("/home")[1]
    tab.ask("/_/backup/saved", f"mark={client.get('/_/backup').headers['Backup-Mark']}".encode())
    tab.reopen()
    assert "in no backup" not in tab.ask("/home")[1]


def test_what_could_not_be_stored_is_refused_with_the_cause(tab):
    form = urlencode({"key": "new", "name": ["Ana", "Ben"]}, doseq=True).encode()
    status, page = tab.ask("/_/num-stop", form, unsaved="full")
    assert (status, "this device is full" in page, tab.ask("/games/1")[0]) == (507, True, 404)
