import html
import io
import json
import re
import time
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from scorer.sheets import MAX_SHEET_BYTES
from tests.clients import joined_client
from tests.scorer.sheets.test_pads import FAULTS, SHEETS, typed
from tests.webapp.filling import GAMES, add_game, add_num_stop, contents, upload
from webapp.app import close_app, create_app
from webapp.store.statistics import records

SHORT = b"round,player,cards\n1,Anna,out\n1,Ben,5"


def send(client, sheet, **fields):
    """The page that follows, or the refusal."""
    answer = upload(client, "/_/sheets", "sheet", sheet, **fields)
    return client.get(answer.json["next"]) if answer.is_json else answer


def preview(client, sheet, **fields):
    return upload(client, "/_/sheets/preview", "sheet", sheet, **fields).text


def game(store, game_id):
    return store.games.get(game_id).game


def test_an_export_imports_as_the_same_game_with_the_same_people(client, store):
    first = add_game(store, "tie-replayed.csv", phases=2, stake=10)
    for language, copy in (("en", 2), ("de", 3)):
        export = client.get(f"/_/games/{first}/sheet.csv", headers={"Accept-Language": language})
        assert (b"round;player" in export.data) == (language == "de")
        assert "The sheet is imported" in send(client, export.data, again="on").text
        assert (game(store, copy).rules, game(store, copy).players) == (
            game(store, 1).rules,
            game(store, 1).players,
        )


def test_the_form_gives_the_rules_that_a_sheet_does_not_name(client, store):
    answer = send(client, (GAMES / "game-03.csv").read_bytes(), edition="masters-2001", phases="", stake="5")
    assert "Ben was the first" in answer.text
    assert [player.tokens for player in game(store, 1).players] == [0, 5, -5]


def test_a_bad_sheet_imports_nothing_and_says_where_and_why(client, store):
    before = contents(store)
    answer = send(client, (GAMES / "seven-cards-left.csv").read_bytes())
    assert (answer.status_code, contents(store)) == (409, before)
    assert "Row 3: Ben has 7 cards" in answer.text
    assert "4 MB at most" in send(client, b"," * (MAX_SHEET_BYTES + 1)).text


def test_a_double_tap_imports_once(client, store):
    for file in ("game-00.csv", "game-00.csv", "game-05.csv"):
        send(client, (GAMES / file).read_bytes(), key="same")
    assert store.games.count() == 2


def test_names_stay_text_in_pages_and_exports(client):
    name = "<img src=x>%(a)s"
    send(client, f"round,player,cards\n1,{name},out\n1,=1+1,5".encode(), phases="1")
    for page in ("/history", "/players", "/players/1", "/games/1/sheet"):
        text = client.get(page).text
        assert name not in text and name in html.unescape(text)
    assert name not in preview(client, f"Round,{name},Bob\n1,0,5".encode())
    assert b",'=1+1," in client.get("/_/results.csv").data
    assert b",'=1+1," in client.get("/_/games/1/sheet.csv").data


def test_num_stop_has_no_sheet(client, store):
    assert client.get(f"/_/games/{add_num_stop(client, store)}/sheet.csv").status_code == 404


def test_the_form_overrides_no_rule_of_the_sheet(client, store):
    send(client, b"rule,Stake,10\n" + SHORT, stake="5", phases="1")
    assert (game(store, 1).rules.stake, game(store, 1).rules.phases) == (10, 1)


def test_the_form_adds_no_rule_to_an_export(client, store):
    send(client, SHORT)
    send(client, client.get("/_/games/1/sheet.csv").data, again="on", stake="5", edition="dix-marches")
    assert game(store, 2).rules == game(store, 1).rules


@pytest.mark.parametrize("second", ["the same file", "its export", "its export, after a change of name"])
def test_a_game_that_is_here_already_pays_no_tokens_until_the_table_insists(client, store, second):
    rules = {"phases": "1", "stake": "10"}
    send(client, SHORT, **rules)
    sheet = SHORT if second == "the same file" else client.get("/_/games/1/sheet.csv").data
    if "name" in second:
        store.players.rename(2, "Benno")
    before, answer = contents(store), send(client, sheet, **rules)
    assert (answer.status_code, contents(store)) == (409, before)
    assert "here already" in answer.text and 'href="/games/1/sheet"' in preview(client, sheet, **rules)
    send(client, sheet, again="on", **rules)
    assert store.games.tokens()[1] == 20


def test_the_same_totals_from_other_rounds_are_another_game(client, store):
    for first, second in (("Anna", "Ben"), ("Ben", "Anna")):
        send(client, f"round,player,cards\n1,{first},out\n1,{second},5\n2,{first},5\n2,{second},out".encode())
    assert store.games.count() == 2


def test_an_export_keeps_its_identity_and_its_dates_on_another_computer(client, store, tmp_path):
    send(client, SHORT)
    store.db.execute("UPDATE games SET created = 1600000000, updated = 1600200000")
    other = create_app(tmp_path / "other")
    send(joined_client(other), client.get("/_/games/1/sheet.csv").data)
    query = "SELECT uid, created, updated FROM games"
    assert list(other.extensions["store"].db.execute(query)) == list(store.db.execute(query))
    close_app(other)


@pytest.mark.parametrize(
    ("line", "file"), [(b"rule,date,2024-03-09\n", "typed.csv"), (b"", "phase10-2024-03-09-game-7 (1).csv")]
)
def test_a_typed_date_counts_and_so_does_the_file_name_of_release_0_1_0(client, store, line, file):
    client.post("/_/sheets", data={"sheet": (io.BytesIO(line + SHORT), file)})
    (row,) = store.games.recent(9)
    assert {time.localtime(when)[:3] for when in (row.created, row.updated)} == {(2024, 3, 9)}


def test_a_date_in_the_future_is_refused(client, store):
    for sheet, day in ((b"rule,date,2999-01-01\n" + SHORT, ""), (SHORT, "2999-01-01")):
        assert "2999-01-01 lies in the future" in send(client, sheet, day=day).text
    assert store.games.count() == 0


@pytest.mark.parametrize("line", ["date,Friday", "date,0001-01-01", "until,2024-13-01", "game,7"])
def test_a_bad_date_or_identity_is_refused_with_its_row(client, store, line):
    answer = send(client, f"rule,{line}\n".encode() + SHORT)
    assert (answer.status_code, "Row 1" in answer.text, store.games.count()) == (409, True, 0)


def test_an_export_from_a_computer_whose_clock_was_never_set_imports(client, store):
    send(client, SHORT)
    store.db.execute("UPDATE games SET created = 600, updated = 900")
    assert "The sheet is imported" in send(client, client.get("/_/games/1/sheet.csv").data, again="on").text


def test_any_sheet_has_a_preview_in_any_layout_and_nothing_is_stored(client, store):
    before = contents(store)
    for name in ("running totals", "bare rounds across", "two header rows", "hands and totals"):
        assert "data-import" in preview(client, SHEETS[name][0])
        for layout in ("pad", "turned", "hands", "finals", "games"):
            assert "How it was read" in preview(client, SHEETS[name][0], layout=layout, header="2")
    assert "Paweł · Windows-1250" in preview(client, (FAULTS / "polish-1250.csv").read_bytes())
    assert contents(store) == before


def test_the_preview_changes_cells_rows_columns_people_and_the_day(client, store):
    send(client, SHORT)
    pad = typed("Round,Ann,Bob,Bonus|1,0,15,5|2,,0,5|3,5,5,0")
    answers = {"cell-3-2": "20", "row-4": "out", "column-3": "", "who-Ann": "Anna", "day": "2020-02-02"}
    assert "Two players are called Anna" in preview(client, pad, **answers, **{"who-Bob": "anna"})
    assert "Feb 2, 2020" in send(client, pad, **answers, stop="on").text
    (row,) = store.games.recent(9, counts=True)
    assert [(one.player, one.total, one.won) for one in row.results] == [(1, 20, False), (3, 15, True)]


def test_a_game_is_listed_under_its_day_also_after_stop_early(client, store):
    send(client, SHORT, day="2020-02-02")
    send(client, typed("Cy,Di|0,5"), day="2021-03-03")
    client.send("/_/games/1/stop", stopped="1")
    assert store.games.count(counts=True) == 1
    assert re.findall(r"\w+ \d, 202\d", client.get("/history").text) == ["Mar 3, 2021", "Feb 2, 2020"]


@pytest.mark.slow
def test_final_scores_count_once_and_export_again(client, store):
    games = (FAULTS / "row-per-game.csv").read_bytes()
    assert "2 games were added" in send(client, games).text
    assert "The sheet is imported" in send(client, games + b"2025-11-16,Phase 10,200,,100,Ann").text
    assert [(one.name, one.played, one.won) for one in records(store)][:2] == [("Ann", 3, 2), ("Bob", 2, 1)]
    send(client, client.get("/_/games/3/sheet.csv").data, again="on")
    assert game(store, 4).entries == game(store, 3).entries
    for page in ("/games/3/sheet", "/games/3/board", "/_/games/3/picture.svg", "/players/1"):
        assert "nobody wins" not in client.get(page).text and client.get(page).status_code == 200


def test_final_scores_are_typed_in(client, store):
    fields = {
        "name": ["Ann", "Bob", ""],
        "total": [185, 90, ""],
        "completed": [10, 9, ""],
        "day": "2020-02-02",
    }
    assert "in the future" in client.send("/_/final-scores", **fields | {"day": "2999-01-01"}).json["message"]
    assert (
        "no entry for Bob"
        in client.send("/_/final-scores", **fields | {"total": [5, "", ""]}).json["message"]
    )
    assert [client.send("/_/final-scores", **fields, key="k").json["next"] for _ in "ab"] == [
        "/games/1/sheet"
    ] * 2
    assert "here already" in client.send("/_/final-scores", **fields).json["message"]
    client.send("/_/final-scores", **fields, winner=1, again=1)
    assert [game(store, one).winners[0].name for one in (1, 2)] == ["Ann", "Bob"]


def test_all_results_export_as_one_file_that_imports_elsewhere(client, store, tmp_path):
    add_num_stop(client, store)
    add_game(store, "tie-replayed.csv", phases=2)
    send(client, (FAULTS / "row-per-game.csv").read_bytes())
    results = client.get("/_/results.csv", headers={"Accept-Language": "de"}).data
    assert "here already" in send(client, results).text
    other = create_app(tmp_path / "other")
    assert "3 games were added" in send(joined_client(other), results).text
    here, there = (
        {(one.name, one.played, one.won, one.points) for one in records(own) if one.kind == "ten-phase"}
        for own in (store, other.extensions["store"])
    )
    assert here == there
    close_app(other)


def test_a_finished_game_links_to_bg_stats(client, store):
    send(client, SHORT)
    assert "bgstats" not in client.get("/games/1/sheet").text
    send(client, b"rule,date,2024-03-09T20:00\nrule,until,2024-03-09T22:15\n" + SHORT, phases="1", again="on")
    link = re.search(
        r'href="https://app.bgstatsapp.com/createPlay.html\?data=(.*?)"', client.get("/games/2/sheet").text
    )
    play = json.loads(unquote(link[1]))
    assert (play["playDate"], play["durationMin"]) == ("2024-03-09 22:15:00", 135)
    assert [(one["name"], one["winner"], one["score"]) for one in play["players"]] == [
        ("Anna", True, 0),
        ("Ben", False, 5),
    ]


def test_the_picture_of_a_running_game_takes_any_name(client):
    send(client, typed(f"A\u202enn\ufffe,{'W' * 40}|0,5"))
    texts = ElementTree.fromstring(client.get("/_/games/1/picture.svg").data).findall("{*}text")
    sizes = {text.text: float(text.get("font-size")) for text in texts}
    assert {"After round 1", "Ann"} < sizes.keys()
    assert sizes["W" * 40] * 40 * 1.1 < 470
