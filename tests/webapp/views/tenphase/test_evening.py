import html
import io
import re
import sqlite3
import time
from contextlib import closing

import pytest

from tests.clients import joined_client
from tests.webapp.views.numstop import tables as num_stop
from tests.webapp.views.tenphase.evening import play_an_evening
from tests.webapp.views.tenphase.playing import Table
from webapp.app import create_app
from webapp.services import merging
from webapp.services.backups import pack
from webapp.store import open_store
from webapp.store.database import DATABASE
from webapp.store.statistics import Scope, records


@pytest.mark.browser
def test_an_evening_in_the_browser(screen, monkeypatch):
    def let_pass(minutes):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + minutes * 60)

    tablet = screen()
    tablet.page.goto("/home")
    play_an_evening(tablet, let_pass)
    tablet.tap("Menu")
    assert tablet.page.locator("#menu :is(a, button)").count() <= 8


def family(client, **rules):
    table = Table(client, "Anna", "Ben", "Clara", table="Family", **rules)
    return table, table.store.tables.of_game(table.id)


def start(client, uid, *present):
    return int(client.send(f"/_/tables/{uid}/start", present=list(present)).json["next"].split("/")[2])


def fields_of(page):
    """What the form would send as it is drawn."""
    form = page[page.index('<form id="new"') :].split("</form>")[0]
    found = {}
    for tag in re.findall(
        r"<input[^>]*>|<select.*?</select>", re.sub("<fieldset.*?</fieldset>", "", form, flags=re.S), re.S
    ):
        if re.search("checkbox|radio", tag) and "checked" not in tag:
            continue
        options = re.findall("<option[^>]*>[^<]*", tag)
        chosen = next((one for one in options if "selected" in one), options[0] if options else tag)
        value = re.search('value="(.*?)"', chosen) or re.search(">(.+)", chosen)
        found.setdefault(re.search('name="(.*?)"', tag)[1], []).append(
            html.unescape(value[1]) if value else "on"
        )
    return found


def test_a_table_starts_its_next_game_once_with_those_who_are_there(client):
    first, uid = family(
        client, phases=1, mercy=3, list="ready-made/hard", handicap=["", "list:ready-made/children"]
    )
    first.play(Anna="out", Ben=5, Clara=5)
    game_id = start(client, uid, 1, 2)
    game = first.store.games.get(game_id).game
    assert (game.rules, list(game.names.values())) == (first.game.rules, ["Anna", "Ben"])
    assert game.player(2).handicap == first.game.player(2).handicap
    assert start(client, uid, 1, 2) == game_id
    assert client.send(f"/_/tables/{uid}/start", present=[1]).status_code != 200


def test_a_table_starts_while_its_players_have_a_game_of_num_stop_open(client):
    other = num_stop.Table(client, client.application.extensions["store"], ["Anna", "Ben"])
    table, uid = family(client)
    client.send(f"/_{table.url}/delete")
    assert table.store.tables.of_game(other.id) == uid
    assert "Num Stop · Round 1" in client.get("/home").text
    assert table.store.games.get(start(client, uid, 1, 2)).kind == "ten-phase"


def test_start_asks_before_it_opens_a_second_game(client):
    first, uid = family(client)
    first.play(Anna="out", Ben=5, Clara=5)
    url, fields = f"/_/tables/{uid}/start", {"present": [1, 2, 3], "key": "once"}
    asked = client.send(url, **fields).json
    assert (asked["message"], first.store.games.count()) == ("Family has an unfinished game, in round 2.", 1)
    answers = [client.send(url, **fields, **one["fields"]).json["next"] for one in asked["choices"]]
    assert answers == ["/games/1/board", "/games/2/board"]


def test_a_running_game_is_saved_as_a_table_whose_rules_hold_between_games(client):
    game = Table(client, "Anna", "Ben", edition="mattel-2021", ordinary_cards=1, mercy=2, phases=1)
    assert all(f"{game.url}/table" in page for page in (client.get("/home").text, game.page("/players")))
    form = game.page("/table")
    client.send(re.search('action="(/_/tables/.*?)"', form)[1], **fields_of(form) | {"table": "Family"})
    game.play(Anna="out", Ben=200)
    home = client.get("/home").text
    assert ("Save as a table" in home, "Mattel 2021 · Ordinary playing cards" in home) == (False, True)
    page = client.get("/how-to-play").text
    assert all(words in page for words in ("Mattel 2021", "Mercy: whoever", "A wild (K) stands", "7♠"))
    assert "Mercy: whoever" not in client.get("/how-to-play?edition=mattel-2021").text


def test_a_game_with_no_points_stays_out_of_the_average(client):
    easy = Table(client, "Anna", "Ben", no_points=1, phases=1)
    client.send(f"/_{easy.hand_url('Anna')}/laid", laid=1)
    client.send(f"/_{easy.url}/rounds/1/close")
    assert [one.average for one in records(easy.store)] == [None, None]
    assert "<b>1</b> <small>phase</small>" in easy.page()
    Table(client, "Anna", "Ben", phases=1).play(Anna="out", Ben=200)
    assert [(one.played, one.average) for one in records(easy.store)] == [(2, 0), (2, 200)]


def test_a_change_offers_a_time_ahead_and_asks_from_when_only_if_that_is_open(client, monkeypatch):
    table = Table(client, "Anna", "Ben")
    monkeypatch.setattr(time, "time", lambda: time.mktime((2030, 1, 5, 14, 10, 0, 0, 0, -1)))
    assert all(words in table.page("/changes") for words in ('value="15:30"', "From when?"))
    table.play(Anna="out")
    assert "From when?" not in table.page("/changes")
    assert 'type="hidden" name="from" value="2"' in table.page("/changes")


def test_a_table_that_is_opened_and_saved_stays_as_it_was(client):
    first, uid = family(
        client,
        phases=3,
        mercy=2,
        list="ready-made/hard",
        ordinary_cards=1,
        any_order=1,
        only="odd",
        handicap=["ahead:1", "list:ready-made/children"],
    )
    before = first.store.tables.get(uid)
    assert client.send(f"/_/tables/{uid}", **fields_of(client.get(f"/tables/{uid}").text)).status_code == 200
    assert first.store.tables.get(uid) == before


def test_a_name_is_one_tables_and_a_refusal_starts_no_game(client):
    first, _ = family(client)
    assert "already" in client.send("/_/games", name=["X", "Y"], table="family").json["message"]
    assert first.store.games.count() == 1


def test_records_and_decisions_of_two_tables_stay_apart(app, client):
    earlier = Table(client, "Anna", "Ben", phases=1)
    earlier.play(Anna="out", Ben=200)
    club = Table(client, "Anna", "Xaver", phases=1, table="Club")
    club.play(Xaver="out", Anna=200)
    home, uid = family(client)
    assert {(one.name, one.won) for one in records(home.store, scope=Scope(table=uid))} == {
        ("Anna", 1),
        ("Ben", 0),
    }
    assert "Xaver" not in client.get(f"/players?table={uid}").text.split("Other players")[0]
    client.send("/_/rules/stock-empty/decision", game=home.id, text="Oma shuffles.")
    pages = [client.get(f"/rules/stock-empty?game={one.id}").text for one in (home, club)]
    assert ["Oma shuffles." in page for page in pages] == [True, False]
    assert joined_client(app, host=False).send(f"/_/tables/{uid}/delete").status_code == 403
    client.send(f"/_/tables/{uid}/delete")
    assert (list(home.store.tables.names().values()), home.store.games.count()) == (["Club"], 3)


def test_a_table_arrives_whole_in_a_merge(client, tmp_path):
    table, uid = family(client, phases=1)
    table.play(Anna="out", Ben=200, Clara=200)
    with open_store(tmp_path / "other") as other:
        other.players.named("Zoe")
        merging.merge(other, merging.receive(other, io.BytesIO(b"".join(pack(table.store)))))
        assert [seat.name for seat in other.tables.get(uid).seats] == ["Anna", "Ben", "Clara"]
        assert other.games.count(table=uid) == 1


def test_a_change_shows_counts_once_and_is_undone(client):
    table = Table(client, "Anna", "Ben")
    answers = [client.send(f"/_{table.url}/changes", move=2, seen=0, **{"from": 1}) for _ in range(2)]
    assert ([one.status_code for one in answers], table.game.player(2).phase) == ([200, 409], 2)
    assert all("Ben moves on a phase." in table.page(path) for path in ("/board", "/sheet", "/players/2"))
    table.undo()
    assert ("moving Ben on a phase" in table.page(), table.game.player(2).phase) == (True, 1)


def test_the_board_tells_the_time_and_proposes_a_goal(client, monkeypatch):
    now = [time.time() - 24 * 60]
    monkeypatch.setattr(time, "time", lambda: now[0])
    table = Table(client, "Anna", "Ben")
    for _ in range(3):
        assert " left" not in re.search('id="pace".*?</p>', table.page(), re.S)[0]
        now[0] += 8 * 60
        table.play(Anna="out", Ben=200)
    assert all(text in table.page() for text in ("24 min played · about", 'class="before"'))
    client.send(f"/_{table.url}/finish-by", at=time.strftime("%H:%M", time.localtime(now[0] + 45 * 60)))
    assert re.search("Play to [4-7] phases", table.page())
    now[0] += 200
    assert 'class="before"' not in table.page()


def test_a_round_with_no_points_is_fixed_by_who_laid(client):
    table = Table(client, "Anna", "Ben", no_points=1)
    client.send(f"/_{table.hand_url('Anna')}/laid", laid=1)
    client.send(f"/_{table.url}/rounds/1/close")
    asked = client.send(f"/_{table.url}/rounds/1/laid", laid=[1, 2]).json
    client.send(f"/_{table.url}/rounds/1/laid", laid=[1, 2], **asked["choices"][0]["fields"])
    assert table.totals == {"Anna": (0, 1), "Ben": (0, 1)}


def test_ordinary_cards_are_named_so_in_that_game_alone(client):
    games = [Table(client, "Anna", "Ben", ordinary_cards=deck) for deck in ("1", "")]
    hand = "B12+R1+R1+G2+G2+Y3+Y4+Y5+Y6+Y7"
    pages = [client.get(f"/check?game={one.id}&player=1&hand=1&cards={hand}").text for one in games]
    assert [re.search("Best to throw away: (.*?)[.]", page)[1] for page in pages] == ["Q♠", "blue 12"]


@pytest.mark.parametrize(
    ("path", "language", "words"),
    [
        (
            "rules/card-points?",
            "en",
            "A to 9 cost 5 each, 10 to Q cost 10, a skip (joker) 15 and a wild (K) 25.",
        ),
        ("rules/phase-order?", "en", "Phases go from 1 to 10"),
        ("rules/ordinary-cards?", "en", "1 to 12"),
        ("rules/wild-at-edge?", "de", "Ein Joker (K) steht für eine Zahl von A bis Q"),
        ("rules/numstop-joker?edition=num-stop", "de", "Ein Joker bringt 20 dazu"),
        ("rules/skip-no-pickup?", "fr", "Une Passe (fou) ne se prend jamais"),
        ("check/add?cards=9+10+11+12&add=1", "en", "Runs do not wrap from Q to A."),
        ("check/add?cards=9+10+11+12&add=11", "en", "The J is in the run twice."),
    ],
)
def test_the_referee_speaks_of_ordinary_cards(client, path, language, words):
    game = Table(client, "Anna", "Ben", ordinary_cards=1)
    assert words in client.get(f"/{path}&game={game.id}", headers={"Accept-Language": language}).text


@pytest.mark.parametrize(
    ("language", "question", "reply"),
    [
        ("en", "can I put a queen on 8 9 10 jack", "Yes: Q follows J"),
        ("en", "can I put an A on 9 10 J Q", "No: a run does not go on from Q to A"),
        ("en", "is A 2 3 4 a run of 4", "Yes"),
        ("en", "can I put a joker on 5 6 7 8", "No"),
        ("en", "can I put a king on 5 6 7 8", "Yes"),
        ("en", "how many points is a joker", "15"),
        ("en", "can I add the queen of spades to 2♠ 4♠ 5♠ 7♠ 9♠ 10♠ J♠", "Yes"),
        ("en", "can I add the seven of hearts to 2♠ 4♠ 5♠ 7♠ 9♠ 10♠ J♠", "No"),
        ("en", "is A♥ 3♥ 4♥ 7♥ 9♥ Q♥ K♣ phase 8", "Yes"),
        ("en", "can I pick up a joker from the discard pile", "No"),
        ("en", "can I pick up a king from the discard pile", "Yes"),
        ("de", "darf ich die Herzdame an 8 9 10 Bube anlegen", "Ja"),
        ("de", "darf ich einen Narren vom Ablagestapel nehmen", "Nein"),
        ("fr", "je peux mettre le 3 de pique sur 2♥ 4♥ 5♥ 7♥ 9♥ 10♥ J♥", "Non"),
        ("de", "darf ich eine Dame an 8 9 10 Bube anlegen", "Ja"),
        ("de", "darf ich einen Narren an 5 6 7 8 anlegen", "Nein"),
        ("fr", "je peux mettre une dame sur 8 9 10 J", "Oui"),
        ("fr", "je peux mettre un fou sur 5 6 7 8", "Non"),
    ],
)
def test_the_referee_understands_the_names_of_ordinary_cards(client, language, question, reply):
    asked = {"game": Table(client, "Anna", "Ben", ordinary_cards=1).id, "q": question}
    page = client.get("/rules", query_string=asked, headers={"Accept-Language": language}).text
    assert reply in re.search('<p class="answer">(.*?)</p>', page)[1]


def test_a_damaged_last_game_shuts_no_page_that_only_borrows_its_deck(client, data):
    Table(client, "Anna", "Ben")
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("UPDATE games SET setup = json_set(setup, '$.rules', 7)")
    fresh = joined_client(create_app(data))
    assert [fresh.get(path).status_code for path in ("/photos", "/lessons", "/rules")] == [200] * 3


def test_how_to_play_explains_each_kind_of_group_once(client):
    page = client.get("/how-to-play").text
    assert (page.count("<b>set of 3</b>:"), page.count("<b>run of"), page.count("<b>set of 4")) == (1, 1, 0)


@pytest.mark.parametrize("edition", ["dix-marches", "masters-2001", "ravensburger-master"])
def test_how_to_play_follows_the_edition(client, edition):
    page = client.get(f"/how-to-play?edition={edition}").text
    own = {
        "dix-marches": "Each group needs",
        "masters-2001": "may save a card",
        "ravensburger-master": "its range",
    }
    assert {name for name, words in own.items() if words in page} == {edition}
    assert page.count('class="right"') == 3
