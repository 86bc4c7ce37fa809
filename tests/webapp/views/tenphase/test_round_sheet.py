"""The round sheet, as the server sees it."""

import json

import pytest

from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.staged import cluster, seen, stage, taught


@pytest.fixture
def table(client):
    table = Table(client, "Anna", "Ben", "Clara")
    table.play(Anna="out")
    return table


def version(table):
    return table.store.games.version(table.id)


def test_a_draft_counts_nowhere_until_it_is_saved_and_one_undo_brings_it_back(table):
    sheet = Drafting(table).show("W R7").type("Clara", 10)
    assert sheet.text("Ben") == "Ben 7 30 laid → Phase 2"
    assert (version(table), table.store.photos.confirmed()) == (1, [])
    assert [sheet.save(key="same").status_code for _ in range(2)] == [200, 200]
    assert (version(table), table.totals["Ben"], sheet.unsaved) == (2, (30, 1), False)
    table.undo()
    assert [line.name for line in table.game.current.missing] == ["Ben", "Clara"]
    assert (sheet.send().points, sheet.unsaved) == ([0, 30, 10], True)


def test_a_row_says_that_whoever_has_not_laid_stays_on_their_phase(table):
    assert "not laid stays on 1" in Drafting(table).type("Clara", 120).text("Clara")


def test_a_save_takes_what_was_typed_with_no_network_but_no_reading_that_was_never_shown(table):
    typed = {"do": "total", "player": table.player("Clara"), "digits": "15"}
    Drafting(table).save({"do": "show", "photo": stage(table, cluster("W"))}, typed)
    assert [line.points for line in table.game.current.lines] == [0, None, 15]


@pytest.mark.parametrize(("choice", "points"), [("Keep 30", 30), ("Change it to 25", 25)])
def test_a_hand_that_closed_the_round_elsewhere_is_asked_about(table, choice, points):
    sheet = Drafting(table).show("W").show("R1")
    table.play(Ben=30, Clara=5)
    assert "already entered 30 points for Ben" in sheet.send().text("Ben")
    assert "already entered" not in sheet.text("Clara")
    choices = {one["label"]: one["fields"] for one in sheet.save().json["choices"]}
    assert sheet.save(**choices[choice]).status_code == 200
    assert (table.totals["Ben"], sheet.unsaved) == ((points, 1), False)
    assert len(table.store.photos.confirmed()) == (points == 25)


def test_all_questions_stand_in_their_rows_and_an_answer_teaches(table):
    sheet = Drafting(table).show(stage(table, (seen("R1", maybe=["R11"]),))).show("B1 B2 B3 B4 B5")
    assert "Which card is this?" in sheet.text("Ben") and "/places/0.jpg" in sheet.row("Ben")
    assert "Clara has 5 cards" in sheet.text("Clara")
    sheet.press("red 11", "Ben")
    assert (sheet.points, taught(table.store)) == ([0, 10, 25], ["R11"])


def test_a_saved_hand_is_fixed_card_by_card_or_loses_a_whole_photo(table):
    first, second = stage(table, cluster("R1 B2")), stage(table, cluster("W"))
    Drafting(table).show(first).show(second).press("Add to Ben").type("Clara", 5).save()
    sheet = Drafting(table, 1, fix="1").change("Ben", 0, "R11")
    assert "was 35" in sheet.text("Ben")
    sheet.save()
    assert (table.totals["Ben"], taught(table.store)) == ((40, 1), ["R11"])
    sheet.pick("Ben").press("Remove this photo", "Ben").save()
    hand = table.game.rounds[0].line(table.player("Ben")).hand
    assert (hand.held.notation, hand.photo) == ("W", second)


def test_the_address_of_a_round_leads_to_its_sheet(table, client):
    assert client.get(f"{table.url}/rounds/1").location == f"{table.url}/board#fix=1"


def test_choosing_a_phase_leads_back_to_the_sheet(client):
    table = Table(client, "Anna", "Ben", edition="masters-2001")
    link = Drafting(table).show("W").html.split('">Choose phase</a>')[0].rpartition('href="')[2]
    assert f'name="next" value="{table.url}/board#round=1"' in client.get(link).text


@pytest.mark.parametrize("path", ["draft", "save"])
@pytest.mark.parametrize(
    ("draft", "actions"),
    [
        ("", "[]"),
        ("[1]", "[]"),
        ("[" * 5000, "[]"),
        ('{"rows": {"2": {"digits": "x"}}}', "[]"),
        ('{"showings": [{"id": 1, "player": 2, "cards": [{"id": 1, "card": 7}]}]}', "[]"),
        ("{}", "7"),
        ("{}", '[{"do": "total", "player": 2, "digits": "1e3"}]'),
        ("{}", '[{"do": "add", "player": 2, "card": "R13"}]'),
    ],
)
def test_what_is_no_draft_is_refused_in_words(table, path, draft, actions):
    answer = table.client.send(f"/_{table.url}/rounds/1/{path}", draft=draft, actions=actions)
    assert (answer.status_code in (400, 409), answer.json["message"][-1], version(table)) == (True, ".", 1)


def on_the_table(table, *groups):
    return Drafting(table).do("table", photo=stage(table, *groups, kind="table"))


def test_two_hands_that_touch_are_split_at_the_widest_gap(table):
    sheet = on_the_table(table, cluster("R1 R2 R3", 0.1) + cluster("B1 W", 0.3), cluster("Y5", 0.7))
    sheet.press("red 1, red 2, red 3, blue 1, Wild").press("Split", "Ben")
    assert sheet.press("blue 1, Wild").press("red 1, red 2, red 3").points == [0, 30, 15]
    assert sheet.press("Ben: blue 1, Wild").points == [0, "–", 15]
    assert json.loads(sheet.do("table", photo="").draft)["showings"] == []


@pytest.fixture
def seated(client):
    table = Table(client, "Anna", "Ben", "Clara", "Dirk")
    table.play(Dirk="out")
    sheet = on_the_table(table, cluster("R1", 0.5, 0.85), cluster("R2", 0.15, 0.5), cluster("R3", 0.3, 0.3))
    assert sheet.press("red 1").press("red 2").press("red 3").save().status_code == 200
    return table


def test_the_discard_pile_is_not_proposed_to_a_player_whose_hand_is_outside_the_photo(seated):
    sheet = on_the_table(seated, cluster("Y5", 0.36, 0.4), cluster("W", 0.5, 0.85), cluster("S", 0.15, 0.5))
    assert sheet.points == [25, 15, "–", "–"]


def test_the_cards_of_a_player_who_typed_their_hand_are_not_proposed_to_a_neighbour(seated):
    seated.play(Ben=15, Dirk="out")
    sheet = on_the_table(seated, cluster("R1 R2", 0.15, 0.45), cluster("B1 W", 0.5, 0.85))
    assert sheet.points == [30, 15, "–", 0]
