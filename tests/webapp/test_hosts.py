import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest

from tests.clients import joined_client
from tests.webapp.filling import add_everything, contents, upload
from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table
from webapp import access
from webapp.app import close_app, create_app
from webapp.store import DATABASE

HERE = Path(__file__).parent


@pytest.fixture
def guest(app):
    return joined_client(app, host=False)


def is_host(client):
    return client.send("/_/bin/delete").status_code == 200


def approve(host, guest):
    guest.send("/_/hosts/ask")
    *_, identity = re.findall(
        r'name="device" value="(\w+)"', host.get("/host").text.split('id="approved"')[0]
    )
    host.send("/_/hosts/approve", device=identity)
    return identity


def path_of(rule):
    path = re.sub(r"<any\(\W*([\w-]+)[^>]*>", r"\1", rule.rule.replace("<uuid:uid>", str(uuid4())))
    return re.sub(r"<[^>]+>", lambda part: "1" * (24 if "length=24" in part[0] else 1), path)


def test_every_route_is_in_the_table_of_rights(app):
    assert {rule.endpoint for rule in app.url_map.iter_rules()} == access.RIGHTS.keys()


@pytest.mark.slow
def test_a_guest_is_refused_the_hosts_routes_and_no_other(app, client, guest, store):
    add_everything(client, store)
    for rule in app.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"}:
            answer = guest.open(path_of(rule), method=method)
            refused = answer.status_code == 403 and "Only the host can do that" in answer.text
            assert refused == (access.RIGHTS[rule.endpoint] is access.Right.HOST), rule
            answer.close()


def test_what_deletes_for_good_or_hands_out_the_data_is_the_hosts(client, guest, store):
    add_everything(client, store)
    backup = client.get("/_/backup").data
    assert guest.send("/_/games/1/delete").status_code == 200
    before = contents(store), access.join_key(store)
    answers = [
        guest.get("/_/backup"),
        upload(guest, "/_/restore", "backup", backup),
        upload(guest, "/_/merges", "backup", backup),
        guest.send("/_/bin/delete", game=1),
        guest.send("/_/renew-key"),
        guest.send("/_/address", address="127.0.0.1"),
        guest.send("/_/photos/delete", all=1),
        guest.send("/_/photos/cap", megabytes=50),
        guest.send("/_/lessons/forget", lesson="a"),
        guest.send("/_/phase-lists/delete", was="Oma’s"),
        guest.send("/_/rules/stock-empty/withdraw?edition=mattel-2018"),
        guest.send("/_/rules/stock-empty/decision?edition=mattel-2018", text="Stop"),
    ]
    assert {answer.status_code for answer in answers} == {403}
    assert (contents(store), access.join_key(store)) == before


def test_a_guest_adds_a_phase_list_but_overwrites_none(guest, store):
    store.phase_lists.save("Oma’s", ["set3+run4"])
    own = {"phase": "run5", "was": "Oma’s", "replaces": "Oma’s"}
    assert guest.send("/_/phase-lists", name="Oma’s", **own).json["choices"] == []
    guest.send("/_/phase-lists", name="Mine", **own)
    assert store.phase_lists.all() == {"Mine": ["run5"], "Oma’s": ["set3+run4"]}


@pytest.mark.slow
def test_no_page_offers_a_guest_what_would_be_refused(app, client, guest, store, monkeypatch):
    monkeypatch.setattr(access, "addresses", lambda: {"127.0.0.1": "", "127.0.0.2": ""})
    monkeypatch.setitem(app.jinja_env.globals, "addresses", access.addresses)
    upload(client, "/_/restore", "backup", (HERE / "services" / "backup-0.2.0.zip").read_bytes())
    store.phase_lists.save("Own", ["run5"])
    store.decisions.set("mattel-2018", "stock-empty", "Shuffle")
    store.games.delete(Table(client, "Anna", "Cy").id)
    pages = [path_of(rule) for rule in app.url_map.iter_rules() if not rule.rule.startswith("/_/")]
    pages += ["/phase-lists?name=Own", "/rules/stock-empty?edition=mattel-2018"]
    hosts = {
        path_of(rule)
        for rule in app.url_map.iter_rules()
        if access.RIGHTS[rule.endpoint] is access.Right.HOST
    }

    def offered(device):
        html = "".join(device.get(page).text for page in pages)
        links = re.findall(r'(?:action|href)="(/[^"?]*)', html)
        return hosts.intersection(link.replace("stock-empty", "1") for link in links)

    assert offered(guest) == set()
    assert len(offered(client)) >= 9


def test_the_computers_address_makes_no_host_since_a_proxy_has_it_too(app, guest, store):
    assert (guest.environ_base["REMOTE_ADDR"], is_host(guest)) == ("127.0.0.1", False)
    guest.get(f"/join/{access.join_key(store)}?host=1")
    assert not is_host(guest)
    guest.get(access.host_path(store))
    assert is_host(guest)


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
    assert guest.send("/_/hosts/claim", code=access.host_code(store)).status_code == 429


def test_a_restore_changes_no_rights(app, client, guest):
    former = joined_client(app, host=False)
    identity = approve(client, former)
    backup = client.get("/_/backup").data
    client.send("/_/hosts/remove", device=identity)
    approve(client, guest)
    assert "is restored" in upload(guest, "/_/restore", "backup", backup).text
    assert (is_host(guest), is_host(former)) == (True, False)


def test_a_new_key_leaves_the_rights_only_to_the_device_that_made_it(app, client, guest, store):
    other = joined_client(app, host=False)
    approve(client, other)
    approve(client, guest)
    guest.send("/_/renew-key")
    other.get(f"/join/{access.join_key(store)}")
    assert (is_host(guest), is_host(other)) == (True, False)


def test_after_an_upgrade_only_the_hosts_code_makes_a_host(data):
    data.mkdir()
    shutil.copy(HERE / "store" / "phase10-0.1.0.db", data / DATABASE)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("""INSERT OR REPLACE INTO settings VALUES ('join-key', '"old"')""")
    app = create_app(data)
    tablet, phone = (joined_client(app, host=False) for _ in range(2))
    assert (is_host(tablet), is_host(phone)) == (False, False)
    assert tablet.send("/_/hosts/claim").status_code == 403
    phone.send("/_/hosts/claim", code=access.host_code(app.extensions["store"]))
    assert is_host(phone)
    close_app(app)


def test_a_round_names_the_device_that_each_hand_stands_by(app, client, guest):
    table, tablet = Table(client, "Anna", "Ben", "Clara"), joined_client(app, host=False)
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
