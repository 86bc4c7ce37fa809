"""After a restore, what a device holds still means the same game and the same player, or nothing."""

import io
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.clients import joined_client
from tests.webapp.filling import add_num_stop, contents, upload
from tests.webapp.views.tenphase.playing import Table
from vision.reading import Reading
from webapp.app import close_app, create_app
from webapp.services import backups
from webapp.services.games import running_rematch
from webapp.store import DATABASE, open_store
from webapp.views.device import is_new, me

FIRST_RELEASE = Path(__file__).parents[1] / "store" / "phase10-0.1.0.db"


@pytest.fixture
def elsewhere(tmp_path):
    """A game with the same numbers as the first one here, in another data folder."""
    app = create_app(tmp_path / "other")
    yield Table(joined_client(app), "Xaver", "Yuki", phases=1)
    close_app(app)


def backup_of(table):
    return table.client.get("/_/backup").data


def restore(client, backup):
    assert upload(client, "/_/restore", "backup", backup).status_code == 200


def claims_of(table):
    return re.search('data-claims="(.*?)"', table.page())[1]


def owner(app, cookie):
    with app.test_request_context(headers={"Cookie": f"phase10-player={cookie}"}):
        return app.extensions["store"].players.names().get(me()), is_new()


def test_a_queued_hand_lands_in_no_other_game(client, store, elsewhere):
    table = Table(client, "Anna", "Ben")
    queued = f"/_{table.hand_url('Ben')}/hand"
    own = backup_of(table)
    restore(client, backup_of(elsewhere))
    before = contents(store)
    assert client.send(queued, points=30).status_code == 409
    assert contents(store) == before
    restore(client, own)
    assert client.send(queued, points=30).status_code == 200
    assert table.game.current.line(2).hand.held.points == 30


def test_a_game_that_gets_another_number_keeps_its_photo_and_its_rematch(client, store, elsewhere):
    Table(client, "Anna", "Ben")
    elsewhere.play(Xaver="out", Yuki=5)
    elsewhere.client.send(f"/_{elsewhere.url}/rematch")
    photo = elsewhere.store.photos.add(b"a picture", (4, 3), "hand", Reading(), elsewhere.id)
    restore(client, backup_of(elsewhere))
    assert store.games.get(1) is None
    assert store.games.get(2).uid == elsewhere.store.games.get(1).uid
    assert [player.total for player in store.games.get(2).game.players] == [0, 5]
    assert (store.photos.get(photo).game_id, running_rematch(store, 2)) == (2, 3)


def test_a_deleted_game_comes_back_under_its_number(client, store):
    table = Table(client, "Anna", "Ben")
    backup = backup_of(table)
    client.send(f"/_{table.url}/delete")
    restore(client, backup)
    assert [row.id for row in store.games.recent(9)] == [table.id]


def test_a_hand_is_refused_by_a_server_that_has_started_on_another_folder(client, elsewhere):
    table = Table(client, "Anna", "Ben")
    before = contents(elsewhere.store)
    answer = elsewhere.enter("Yuki", 30, claims=claims_of(table))
    assert (answer.status_code, "other data" in answer.json["message"]) == (409, True)
    assert contents(elsewhere.store) == before
    assert table.enter("Ben", 30, claims=claims_of(table)).status_code == 200


def test_an_entry_that_does_not_claim_its_game_is_refused(client, store):
    table, other = Table(client, "Anna", "Ben"), Table(client, "Anna", "Ben")
    before = contents(store)
    assert [table.enter("Ben", 30, claims=claims).status_code for claims in ("", claims_of(other))] == [
        400,
        400,
    ]
    assert contents(store) == before


def test_the_page_of_a_num_stop_turn_claims_its_game(client, store):
    game = add_num_stop(client, store)
    assert f'data-claims="games.{game}.' in client.get(f"/_/num-stop/{game}/turns/0").text


def test_a_queued_name_goes_to_no_other_player(client, store, elsewhere):
    claims = claims_of(Table(client, "Anna", "Ben"))
    restore(client, backup_of(elsewhere))
    assert client.send("/_/players/2/name", name="Benno", claims=claims).status_code == 409
    assert store.players.names() == {1: "Xaver", 2: "Yuki"}


def test_a_phone_is_asked_again_and_never_becomes_another_players(app, client, elsewhere):
    own = backup_of(Table(client, "Anna", "Ben"))
    client.post("/_/device", data={"player": 2})
    cookie = client.get_cookie("phase10-player").value
    assert owner(app, cookie) == ("Ben", False)
    restore(client, backup_of(elsewhere))
    assert owner(app, cookie) == (None, True)
    client.post("/_/device", data={"player": 2})
    assert owner(app, client.get_cookie("phase10-player").value) == ("Yuki", False)
    restore(client, own)
    assert owner(app, cookie) == ("Ben", False)


def test_copies_of_a_database_of_release_0_1_0_get_the_same_identities(tmp_path):
    def upgraded(name, change):
        (tmp_path / name).mkdir()
        shutil.copy(FIRST_RELEASE, tmp_path / name / DATABASE)
        with closing(sqlite3.connect(tmp_path / name / DATABASE)) as db:
            db.executescript(change)
        with open_store(tmp_path / name) as store:
            return [{row["uid"] for row in store.db[table].rows} for table in ("games", "players")]

    games, players = upgraded("first", "")
    assert (len(games), len(players)) == (2, 3)
    assert upgraded("later", "UPDATE games SET updated = updated + 60") == [games, players]
    assert not upgraded("unrelated", "UPDATE games SET created = created + 1")[0] & games


def test_a_hand_that_is_acknowledged_during_a_restore_is_not_lost(client, store, monkeypatch, tmp_path):
    table = Table(client, "Anna", "Ben")
    backup, answers, pack = backup_of(table), [], backups.pack
    phone = threading.Thread(target=lambda: answers.append(table.enter("Ben", 30).status_code))

    def overtaken(source):
        pieces = pack(source)
        phone.start()
        phone.join(0.5)
        return pieces

    monkeypatch.setattr(backups, "pack", overtaken)
    backups.restore(store, io.BytesIO(backup))
    phone.join()
    assert answers == [200]
    assert table.game.current.line(2).hand.held.points == 30


@pytest.mark.browser
def test_the_outbox_sends_the_claims_of_its_page(server, device):
    table = Table(joined_client(server.app), "Anna", "Ben")
    page = device()
    with server.store.writing():
        server.store.db.execute("UPDATE games SET uid = 'another'")
    page.get_by_role("button", name="Out: Anna").tap()
    expect(page.locator("#ask")).to_contain_text("other data has replaced")
    assert table.game.current.out is None
