from tests.webapp.filling import add_everything, add_game, upload
from tests.webapp.views.tenphase.playing import Table
from vision.reading import Reading
from webapp.store.statistics import records


def binned(store):
    return [game.id for game in store.games.binned()]


def test_a_game_of_either_kind_counts_nowhere_in_the_bin_and_comes_back_whole(client, store):
    add_everything(client, store)

    def seen():
        return store.games.recent(9), records(store), store.games.tokens(), store.photos.confirmed(2)

    before = seen()
    for game in (1, 2, 2):
        assert client.send(f"/_/games/{game}/delete").status_code == 200
    assert (seen()[:3], binned(store)) == (([], [], {}), [2, 1])
    page = client.get("/games/2/sheet").text
    assert "This game is in the bin" in page and "That did not work" not in page
    for game in (1, 2, 2):
        assert client.send(f"/_/games/{game}/bring-back").json["next"] == f"/games/{game}"
    assert seen() == before


def test_a_game_in_the_bin_takes_no_hand(client):
    table = Table(client, "Anna", "Ben")
    client.send(f"/_{table.url}/delete")
    assert table.enter("Ben", 5, number=1).status_code == 409


def test_nothing_stays_of_a_game_that_is_deleted_for_good(client, store, data):
    kept, gone = Table(client, "Anna", "Ben"), Table(client, "Anna", "Xaver Geheim", "Dirk")
    client.send(f"/_{kept.url}/rounds/1/join", name="Dirk", **{"seat-0": "Dirk"})
    kept.undo()
    photos = [store.photos.add(b"a picture", (4, 3), "hand", Reading(), table.id) for table in (kept, gone)]
    store.games.delete(gone.id)
    client.send("/_/bin/delete", game=gone.id)
    assert list(store.players.names().values()) == ["Anna", "Ben", "Dirk"]
    assert [file.stem for file in (data / "photos").iterdir()] == store.photos.ids() == photos[:1]
    assert not any(b"Geheim" in file.read_bytes() for file in data.glob("phase10.db*"))
    assert client.send(f"/_{kept.url}/undo", last=store.games.get(kept.id).last_undo).status_code == 200
    assert "Dirk" in kept.totals


def test_emptying_spares_what_was_brought_back_or_deleted_meanwhile(client, store):
    for _ in range(3):
        store.games.delete(add_game(store, "worked-example.csv"))
    store.games.bring_back(1)
    client.send("/_/bin/delete", game=[1, 2])
    assert (store.games.count(), binned(store)) == (1, [3])


def test_a_backup_holds_the_bin(client, store):
    store.games.delete(add_game(store, "worked-example.csv"))
    backup = client.get("/_/backup").data
    client.send("/_/bin/delete", game=1)
    upload(client, "/_/restore", "backup", backup)
    assert binned(store) == [1]


def test_the_sheet_of_a_game_in_the_bin_imports_as_a_new_game(client, store):
    sheet = client.get(f"/_/games/{add_game(store, 'worked-example.csv')}/sheet.csv").data
    store.games.delete(1)
    upload(client, "/_/sheets", "sheet", sheet)
    assert (store.games.count(), binned(store)) == (1, [1])


def test_the_table_meets_in_one_rematch_after_deleting_the_first(client, store):
    game = add_game(store, "tie-replayed.csv", phases=2)
    client.send(f"/_/games/{game}/rematch")
    client.send("/_/games/2/delete")
    assert {client.send(f"/_/games/{game}/rematch").json["next"] for _ in range(2)} == {"/games/3/board"}


def test_a_rematch_that_comes_back_is_the_rematch_again(client, store):
    game = add_game(store, "tie-replayed.csv", phases=2)
    for action in (f"{game}/rematch", "2/delete", "2/bring-back"):
        client.send(f"/_/games/{action}")
    assert client.send(f"/_/games/{game}/rematch").json["next"] == "/games/2/board"


def test_a_page_that_refreshes_itself_leaves_the_note_for_the_next_one(client):
    table = Table(client, "Anna", "Ben")
    client.send(f"/_{table.url}/delete")
    client.get(f"{table.url}/board", headers={"Live-Parts": "only"})
    assert "The game is in the bin, under History" in client.get("/home").text
