"""Unknown cards are never scored, and naming them teaches."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from scorer import Card
from tests.pictures import picture_of
from tests.webapp.views.tenphase.drafting import Drafting, confirm
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.staged import cluster, seen, stage, taught, unknown
from vision.labels import read_labels
from vision.reading import Reading
from webapp.services.labels import export
from webapp.services.reader import offer_once
from webapp.store.lessons import MOST_LESSONS


@pytest.fixture
def table(client):
    return Table(client, "Anna", "Ben", "Clara")


@pytest.fixture
def photo(table):
    """R1 is sure, G6 doubtful, and the third card unknown."""
    cards = (seen("R1", 0.2), seen("G6", 0.3, maybe=["G9"]))
    return stage(table, cards, unknown=(unknown(0.4, guesses="B2", group=0),))


def name(table, photo, place, card):
    return table.client.send(f"/_/photos/{photo}/places/{place}", card=card).status_code


def show(client, kind, cards):
    return client.send("/_/photos", kind=kind, photo=(io.BytesIO(picture_of(cards)), "card.jpg"))


def test_a_reading_is_stored_whole(store):
    reading = Reading((cluster("R1"),), unknown=(unknown(guesses="W B2", group=0),), new_deck=True)
    assert store.photos.get(store.photos.add(b"", (1, 1), "hand", reading, None)).reading == reading


def test_a_hand_with_an_unnamed_card_is_refused(table, photo):
    answer = confirm(table, "Ben", photo)
    assert (answer.status_code, "unknown card" in answer.json["message"]) == (409, True)
    assert table.store.games.version(table.id) == 0


@pytest.mark.parametrize(("answer", "points"), [("W", 35), ("", 10)])
def test_a_named_card_is_scored_and_a_dismissed_one_is_not(table, photo, answer, points):
    assert confirm(table, "Ben", photo, "R1", "G6", answer).status_code == 200
    assert table.game.current.line(table.player("Ben")).points == points


def test_on_a_table_an_unknown_card_is_named_or_left_aside(table):
    photo = stage(table, cluster("R1"), kind="table", unknown=(unknown(0.25, group=0), unknown(0.8)))
    sheet = Drafting(table).do("table", photo=photo).pick("Ben").press("unknown card, red 1")
    assert (sheet.save().status_code, sheet.press("Skip", "Ben").save().status_code) == (409, 200)
    assert table.game.current.line(table.player("Ben")).points == 20


def test_a_named_card_is_exported_as_one_that_was_not_read(table, photo, tmp_path):
    confirm(table, "Ben", photo, "R1", "G6", "W")
    export(table.store, tmp_path / "out")
    (label,) = read_labels(tmp_path / "out")
    assert [str(pin.card) for pin in label.pins] == list(map(str, label.cards)) == ["R1", "G6", "W"]
    assert json.loads((tmp_path / "out" / "labels.jsonl").read_text())["marks"][2]["read"] is None


def test_a_place_has_one_lesson_which_follows_the_last_answer(table, photo):
    for answer, lessons in (("W", ["W"]), ("W", ["W"]), ("S", ["S"]), ("", [])):
        assert (name(table, photo, 2, answer), taught(table.store)) == (200, lessons)


def test_a_correction_and_a_settled_doubt_teach_but_agreeing_with_a_sure_reading_does_not(table, photo):
    name(table, photo, 0, "R7")
    name(table, photo, 1, "G6")
    assert taught(table.store) == ["R7", "G6"]
    name(table, photo, 0, "R1")
    assert taught(table.store) == ["G6"]


def test_a_sliver_is_named_and_teaches_nothing(table):
    photo = stage(table, cluster("R1"), unknown=(unknown(sliver=True),))
    assert (name(table, photo, 1, "W"), taught(table.store)) == (200, [])


def test_a_wrong_answer_is_refused_and_one_about_a_deleted_photo_is_dropped(table, photo):
    assert (name(table, photo, 3, "W"), name(table, photo, 2, "R13")) == (404, 409)
    table.store.photos.delete(photo)
    assert (name(table, photo, 2, "W"), taught(table.store)) == (200, [])


def test_a_close_up_is_served_for_each_place(table, photo):
    assert Image.open(io.BytesIO(table.client.get(f"/_/photos/{photo}/places/2.jpg").data)).format == "JPEG"
    assert table.client.get(f"/_/photos/{photo}/places/3.jpg").status_code == 404


def test_a_lesson_outlives_its_photo_and_game_until_it_is_forgotten(table, photo):
    name(table, photo, 2, "W")
    table.client.send("/_/photos/delete", all=1)
    table.client.send(f"/_{table.url}/delete")
    assert "<b>Wild</b>" in table.client.get("/lessons").text
    for _ in range(2):
        assert table.client.send("/_/lessons/forget", lesson=f"{photo}-2").status_code == 200
    assert taught(table.store) == []


def test_at_the_limit_no_lesson_is_pushed_out_and_the_page_says_so(table, photo):
    name(table, photo, 2, "W")
    (wild,) = table.store.lessons.all().values()
    for number in range(MOST_LESSONS + 1):
        table.store.lessons.keep(str(number), replace(wild, card=Card(7)))
    assert "no room" in show(table.client, "wild", "W").json["message"]
    assert list(table.store.lessons.all()) == [f"{photo}-2", *map(str, range(MOST_LESSONS - 1))]
    assert "no room" in table.client.get("/lessons").text
    name(table, photo, 2, "S")
    assert taught(table.store)[-1] == "S"


def test_a_clear_red_9_is_not_learned_as_a_wild(client, store):
    assert ("red 9" in show(client, "wild", "R9").json["message"], taught(store)) == (True, [])


def test_the_way_back_to_a_photo_is_offered_only_from_one(client):
    assert ["Back to the photo" in client.get(f"/lessons{at}").text for at in ("", "?next=/check")] == [
        False,
        True,
    ]


def test_a_photo_with_only_an_unknown_card_is_kept_to_be_asked_about(client, store):
    picture = (Path(__file__).parents[4] / "datasets" / "samples" / "strange-wild.jpg").read_bytes()
    answer = client.send("/_/photos", photo=(io.BytesIO(picture), "card.jpg"))
    assert store.photos.get(answer.json["id"]).unknown == [0]


def test_a_photo_of_one_card_teaches_it_once(client, store):
    assert [show(client, "wild", "W").status_code for _ in range(2)] == [200, 200]
    assert (taught(store), store.photos.usage()) == (["W"], (0, 0))


@pytest.mark.parametrize(("cards", "message"), [("", "No cards were found"), ("W S", "more than one card")])
def test_a_photo_of_no_card_or_of_several_teaches_nothing(client, store, cards, message):
    assert message in show(client, "skip", cards).json["message"]
    assert taught(store) == []


def test_the_wild_and_the_skip_are_asked_for_with_one_photo_only(table):
    first, second = stage(table, cluster("R1")), stage(table, cluster("R2"))

    def offered(photo):
        pages = Drafting(table).show(photo).html, table.client.get(f"/check?phase=1&photo={photo}").text
        return {"This deck looks new" in page for page in pages}

    assert offered(first) == {False}
    offer_once(table.store, first)
    offer_once(table.store, second)
    assert (offered(first), offered(second)) == ({True}, {False})
    show(table.client, "wild", "W")
    assert offered(first) == {False}


def test_the_offer_can_be_declined(table):
    photo = stage(table, cluster("R1"))
    offer_once(table.store, photo)
    table.client.send("/_/lessons/decline")
    offer_once(table.store, photo)
    assert "This deck looks new" not in Drafting(table).show(photo).html
