import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.clients import joined_client
from tests.webapp.filling import add_everything, contents, upload
from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table
from webapp import join_keys, machine
from webapp.app import close_app, create_app
from webapp.store import DATABASE

ELSEWHERE = "203.0.113.7"


@pytest.fixture
def guest(app):
    return joined_client(app, ELSEWHERE)


def is_host(client):
    return client.send("/_/bin/delete").status_code == 200


def approve(host, guest):
    guest.send("/_/hosts/ask")
    *_, identity = re.findall(
        r'name="device" value="(\w+)"', host.get("/host").text.split('id="approved"')[0]
    )
    host.send("/_/hosts/approve", device=identity)
    return identity


def test_a_guest_can_do_nothing_that_cannot_be_undone(client, guest, store):
    add_everything(client, store)
    backup = client.get("/_/backup").data
    assert guest.send("/_/games/1/delete").status_code == 200
    before = contents(store), join_keys.join_key(store)
    answers = [
        upload(guest, "/_/restore", "backup", backup),
        guest.send("/_/bin/delete", game=1),
        guest.send("/_/renew-key"),
        guest.send("/_/photos/delete", all=1),
        guest.send("/_/photos/cap", megabytes=50),
        guest.send("/_/lessons/forget", lesson=["a", "b"]),
        guest.send("/_/phase-lists/delete", replaces="Oma’s"),
    ]
    assert [answer.status_code for answer in answers] == [403] * 7
    assert (contents(store), join_keys.join_key(store)) == before


def test_the_computer_is_a_host_at_each_of_its_addresses_but_not_as_a_proxy(app, client):
    for address in ("::1", "::ffff:127.0.0.1", *machine.addresses("")):
        assert is_host(joined_client(app, address))
    assert client.post("/_/bin/delete", headers={"X-Forwarded-For": ELSEWHERE}).status_code == 403


def test_only_a_host_approves_and_withdraws(client, guest, store):
    guest.send("/_/hosts/ask")
    (identity,) = store.hosts.asking()
    assert (guest.send("/_/hosts/approve", device=identity).status_code, is_host(guest)) == (403, False)
    client.send("/_/hosts/approve", device=identity)
    assert is_host(guest)
    client.send("/_/hosts/remove", device=identity)
    client.send("/_/hosts/approve", device=identity)
    assert not is_host(guest)


def test_the_code_of_the_terminal_makes_a_host_and_no_page_shows_it(client, guest, store):
    store.settings.set("host-code", "987654")
    assert guest.send("/_/hosts/claim", code="1").status_code == 403
    assert guest.send("/_/hosts/claim", code="987 654").status_code == 200
    assert is_host(guest)
    assert all("987654" not in client.get(page).text for page in ("/host", "/invite", "/home"))


def test_guessing_the_hosts_code_is_limited(guest, store):
    assert [guest.send("/_/hosts/claim", code="").status_code for _ in range(5)] == [403] * 5
    assert guest.send("/_/hosts/claim", code=join_keys.host_code(store)).status_code == 429


def test_a_restore_changes_no_rights(app, client, guest):
    former = joined_client(app, ELSEWHERE)
    identity = approve(client, former)
    backup = client.get("/_/backup").data
    client.send("/_/hosts/remove", device=identity)
    approve(client, guest)
    assert "is restored" in upload(guest, "/_/restore", "backup", backup).text
    assert (is_host(guest), is_host(former)) == (True, False)


def test_a_new_key_leaves_the_rights_only_to_the_device_that_made_it(app, client, guest, store):
    other = joined_client(app, ELSEWHERE)
    approve(client, other)
    approve(client, guest)
    guest.send("/_/renew-key")
    other.get(f"/join/{join_keys.join_key(store)}")
    assert (is_host(guest), is_host(other)) == (True, False)


def test_after_an_upgrade_every_device_is_a_host_until_one_takes_the_rights(data):
    data.mkdir()
    shutil.copy(Path(__file__).parent / "store" / "phase10-0.1.0.db", data / DATABASE)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("""INSERT OR REPLACE INTO settings VALUES ('join-key', '"old"')""")
    app = create_app(data)
    tablet, phone = (joined_client(app, ELSEWHERE) for _ in range(2))
    assert (is_host(tablet), is_host(phone)) == (True, True)
    tablet.send("/_/hosts/claim")
    assert (is_host(tablet), is_host(phone)) == (True, False)
    phone.send("/_/hosts/claim", code=join_keys.host_code(app.extensions["store"]))
    assert is_host(phone)
    close_app(app)


def test_a_round_names_the_device_that_each_hand_stands_by(app, client, guest):
    table, tablet = Table(client, "Anna", "Ben", "Clara"), joined_client(app, ELSEWHERE)
    guest.post("/_/device", data={"player": table.player("Ben")})
    for table.client, name, held in ((client, "Anna", "out"), (guest, "Ben", 5), (tablet, "Clara", 10)):
        table.enter(name, held)

    sheet = Drafting(table, 1, fix="1")

    def devices():
        return [
            re.search("Entered on: ([^,<]+)", sheet.pick(name).html)[1] for name in ("Anna", "Ben", "Clara")
        ]

    assert devices() == ["The computer", "Ben’s device", "Shared device"]
    table.client = guest
    sheet.type("Clara", 15).save()
    assert devices()[2] == "Ben’s device"
    table.undo()
    assert devices()[2] == "Shared device"
