import re
import time

import pytest

from tests.webapp.filling import add_everything, contents, upload
from tests.webapp.views.history.test_history import text
from tests.webapp.views.tenphase.playing import Table
from webapp.store import statistics


def played(client, pad, day="2024-06-01", phases=1):
    sheet = pad.replace("|", "\n").encode()
    assert upload(client, "/_/sheets", "sheet", sheet, day=day, phases=phases, again="on").json["next"]


def seated(client, store, names, *choices, picked=""):
    """Answers each question with the choice that begins so."""
    fields = {"name": names, "picked": picked}
    for choice in choices:
        offered = client.send("/_/games", **fields).json["choices"]
        fields |= next(one["fields"] for one in offered if one["label"].startswith(choice))
    game = client.send("/_/games", **fields).json["next"].split("/")[2]
    return list(store.games.get(int(game)).names.values())


def test_records_by_year_and_for_all_time(client, store):
    played(client, "Ann,Bob,Cy|5,0,10", "2025-03-01")
    played(client, "Ann,Bob,Cy|0,5,10", "2023-12-31")
    played(client, "Ann,Bob,Cy|0,110,120|15,0,120", "2024-01-01", phases=2)
    played(client, "Ann,Bob|0,5", "2025-04-01")
    played(client, "Ann,Bob|5,0", "2025-05-01", phases=9)
    assert "Ann 3 4 75% 1.2 5" in text(client, "/players")
    assert "Ann 1 2 50 % 1,5" in text(client, "/players?year=2025", "de")
    assert "All time 2025 2024 2023" in text(client, "/players?year=99999")
    ann = text(client, "/players/1")
    assert "Most wins in a row 2 Wins in a row now 1" in ann
    assert "Bob 3 : 1 Cy 3 : 0" in ann
    assert "set of 3 + set of 3 2.0 Rename" in text(client, "/players/2?year=2024")
    assert "never laid 2+" in text(client, "/players/3?year=2024")
    assert "set of 3 + set of 3 2.0" in text(client, "/players/3")


def test_a_new_year_begins_at_local_midnight(client, store):
    played(client, "Ann,Bob|0,5")
    store.db.execute("UPDATE games SET created = ?", [time.mktime((2024, 1, 1, 0, 0, 0, 0, 0, -1))])
    assert (statistics.years(store), statistics.records(store, scope=statistics.Scope(2023))) == ([2024], [])
    assert len(statistics.records(store, scope=statistics.Scope(2024))) == 2


def test_two_people_share_a_name_and_the_app_asks_only_where_it_is_open(client, store):
    assert seated(client, store, ["Anna", "Ben"]) == seated(client, store, ["anna", "Ben"]) == ["Anna", "Ben"]
    assert seated(client, store, ["Anna", "Cy"], picked="Anna\n") == ["Anna", "Cy"]
    assert seated(client, store, ["Di", "Anna"], "Somebody else") == ["Di", "Anna 2"]
    assert seated(client, store, ["Anna", "Di"], "Anna 2, who has played with Di") == ["Anna 2", "Di"]
    assert seated(client, store, ["Anna", "Anna"], "Anna 2", "Anna,") == ["Anna 2", "Anna"]
    assert seated(client, store, ["Jo", "jo", "Jo"], "Somebody", "Somebody") == ["Jo", "jo 2", "Jo 3"]


@pytest.mark.parametrize(("choice", "names"), [(0, ["Ann", "Bob"]), (1, ["Ann", "Ann 2", "Bob"])])
def test_a_new_name_that_is_taken_is_the_same_person_or_a_namesake(client, store, choice, names):
    played(client, "Ann,Bob|0,5")
    played(client, "Annie,Bob|0,5")
    fields = client.send("/_/players/3/name", name="Ann").json["choices"][choice]["fields"]
    for _ in range(2):
        assert client.send("/_/players/3/name", name="Ann", **fields).status_code == 200
    assert list(store.players.with_games().values()) == names


@pytest.mark.slow
def test_a_merger_moves_games_of_both_kinds_with_photos_and_phones_and_can_be_taken_back(client, store):
    add_everything(client, store)
    played(client, "Benno,Di|0,5")
    ben, benno = map(store.players.find, ("Ben", "Benno"))
    client.post("/_/device", data={"player": ben})
    client.send("/_/games/1/delete")
    before = contents(store)
    for _ in range(2):
        assert client.send(f"/_/players/{benno}/merge", other=ben).status_code == 200
    assert [(one.name, one.won, one.tokens) for one in statistics.records(store, benno)] == [("Benno", 2, 10)]
    assert store.games.get(2).game.winners[0].name == "Benno"
    assert list(store.photos.confirmed(2)[0].confirmed.hands) == [benno]
    assert client.get(f"/players/{ben}").location == f"/players/{benno}"
    assert re.search(rf'primary"\s+name="player" value="{benno}"', client.get("/games/2/board").text)
    upload(client, "/_/restore", "backup", client.get("/_/backup").data)
    for _ in range(2):
        assert client.send(f"/_/players/{benno}/separate", other=ben).status_code == 200
    assert contents(store) == before


def test_mergers_are_taken_back_in_turn_and_a_name_that_was_reused_gets_a_number(client, store):
    for name in ("A", "B", "C"):
        played(client, f"{name},Oma|0,5")
    a, b, c = map(store.players.find, "ABC")
    client.send(f"/_/players/{b}/merge", other=a)
    client.send(f"/_/players/{c}/merge", other=b)
    assert (store.mergers.present(a), statistics.records(store)[0].won) == (c, 3)
    played(client, "A,Oma|0,10")
    client.send(f"/_/players/{c}/separate", other=b)
    client.send(f"/_/players/{b}/separate", other=a)
    assert {one.name: one.won for one in statistics.records(store)} == {
        "A": 1,
        "A 2": 1,
        "B": 1,
        "C": 1,
        "Oma": 0,
    }


def test_two_who_sat_in_one_game_are_not_merged(client, store):
    played(client, "Ann,Bob|0,5")
    before, answer = contents(store), client.send("/_/players/1/merge", other=2)
    assert (answer.json["message"], contents(store)) == (
        "Bob and Ann have sat in one game, so they are two people.",
        before,
    )


def test_a_merger_rewrites_no_log_and_a_hand_that_waited_counts_before_and_after_it(client, store):
    played(client, "Oma,Di|0,5")
    table = Table(client, "Mamie", "Ben", "Cy")
    oma, mamie = map(store.players.find, ("Oma", "Mamie"))
    table.play(Mamie=5, Ben="out", Cy=5)

    def queued(name):
        return f"/_{table.hand_url(name)}/hand", re.search('data-claims="(.*?)"', table.page())[1]

    (url, claims), logs = queued("Mamie"), contents(store)[0]["entries"]
    client.send(f"/_/players/{oma}/merge", other=mamie)
    assert contents(store)[0]["entries"] == logs
    assert client.send(url, points=10, claims=claims).status_code == 200
    table.play(Ben="out", Cy=5)
    assert table.totals["Oma"] == (15, 2)
    url, claims = queued("Oma")
    client.send(f"/_/players/{oma}/separate", other=mamie)
    assert client.send(url, points=15, claims=claims).status_code == 200
    table.play(Ben="out", Cy=5)
    client.send(f"/_{table.url}/rounds/4/join", name="Oma", total=0, completed=0, **{"seat-0": "Oma"})
    assert (table.totals["Mamie"], table.totals["Oma"]) == ((30, 3), (0, 0))
