"""Each fault gives one clear message and destroys nothing."""

import io
import json
import socket

import pytest
from click import ClickException

from tests.clients import joined_client
from tests.pictures import picture_of
from tests.webapp.views.tenphase.playing import Table
from webapp.app import close_app, create_app
from webapp.cli.serve import serve_command as serve
from webapp.store import database


def refusal(*arguments):
    with pytest.raises(ClickException) as refused:
        serve.main(["--host", "127.0.0.1", *map(str, arguments)], standalone_mode=False)
    return refused.value.message


def test_a_port_in_use(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("--port", port, "--data", data)


def test_a_data_folder_that_cannot_be_made(data):
    data.write_text("a file")
    assert "cannot write to the data folder" in refusal("--port", 0, "--data", data / "inner")


@pytest.mark.parametrize(
    ("pragma", "words"), [("max_page_count = 1", "is full"), ("query_only = 1", "writable")]
)
def test_a_disk_that_fails_mid_game_says_so_and_takes_the_entry_later(client, monkeypatch, pragma, words):
    table = Table(client, "Anna", "Ben")
    table.store.db.execute("VACUUM")
    connect, url = database.connect, f"/_{table.url}/rounds/1/save"
    large = {"showings": [{"id": "1", "player": 1, "photo": "x" * 9000, "cards": [{"id": "1", "card": "W"}]}]}

    def failing(path):
        db = connect(path)
        db.execute(f"PRAGMA {pragma}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr("webapp.store.connect", failing)
        patch.setitem(client.application.extensions, "idle stores", [])
        answers = (client.send(url, key="same", draft=json.dumps(large), actions="[]") for _ in range(2))
        for answer in answers:
            assert (answer.status_code, words in answer.json["message"]) == (503, True)
        assert "Anna" in table.page()
    assert table.enter("Anna", "out", key="same").status_code == 200
    assert table.game.current.out.name == "Anna"


def test_without_a_model_scoring_by_hand_works(data, tmp_path):
    app = create_app(data, models=tmp_path)
    client = joined_client(app)
    answer = client.send("/_/photos", photo=(io.BytesIO(picture_of("R7")), "hand.jpg"))
    assert "Enter the cards by hand" in answer.json["message"]
    table = Table(client, "Anna", "Ben")
    table.play(Anna="out")
    assert 'type="file"' not in table.page()
    table.play(Ben=30)
    assert table.totals["Ben"] == (30, 1)
    close_app(app)


@pytest.mark.parametrize(
    "path", ["/games/9", f"/games/{10**30}/board", "/games/1/rounds/7", "/_/photos/x.jpg"]
)
def test_what_does_not_exist_gets_a_plain_page(client, path):
    Table(client, "Anna", "Ben")
    answer = client.get(path)
    assert (answer.status_code, "does not exist" in answer.text) == (404, True)


def test_a_players_phone_is_told_of_a_database_that_is_damaged_mid_game(client, data, monkeypatch):
    Table(client, "Anna", "Ben")
    client.post("/_/device", data={"player": 1})
    (data / "spoilt").mkdir()
    (data / "spoilt" / database.DATABASE).write_text("a shopping list " * 100)
    monkeypatch.setitem(client.application.config, "DATA", data / "spoilt")
    monkeypatch.setitem(client.application.extensions, "idle stores", [])
    answer = client.get("/games/1/board")
    assert (answer.status_code, "is damaged" in answer.text) == (503, True)
