"""A saved photo is labelled with the hand that the game holds now."""

import io
import json

import pytest

from tests.pictures import picture_of
from tests.webapp.views.tenphase.drafting import Drafting, confirm
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.staged import cluster, stage
from vision import Reader
from webapp.services.labels import export


@pytest.fixture
def table(client):
    return Table(client, "Anna", "Ben", "Clara")


@pytest.fixture
def exported(table, tmp_path):
    def lines(field="cards"):
        if not export(table.store, tmp_path / "out"):
            return []
        return [json.loads(line)[field] for line in (tmp_path / "out/labels.jsonl").read_text().splitlines()]

    return lines


def test_an_undo_brings_the_earlier_label_back_and_then_none(table, exported):
    photo = stage(table, cluster("R1 R2"))
    confirm(table, "Ben", photo)
    Drafting(table).change("Ben", 1, "").save()
    assert exported() == [["R1"]]
    table.undo()
    assert exported() == [["R1", "R2"]]
    table.undo()
    assert exported() == []
    assert "No saved hand comes from this photo" in table.client.get("/photos").text


def test_a_hand_that_is_typed_over_no_longer_labels_its_photo(table, exported):
    photo = stage(table, cluster("R1"))
    confirm(table, "Ben", photo)
    assert Drafting(table).pick("Ben").type("Ben", 25).save().status_code == 200
    assert exported() == []


def test_a_game_in_the_bin_keeps_the_labels_that_stood(table, exported):
    first, second = stage(table, cluster("R1")), stage(table, cluster("R2"))
    confirm(table, "Ben", first)
    confirm(table, "Clara", second, "W")
    table.undo()
    table.client.send(f"/_{table.url}/delete")
    assert exported() == [["R1"]]
    assert "<h2>Ben · Round 1</h2>" in table.client.get("/photos").text
    table.client.send("/_/bin/delete", game=table.id)
    assert (table.store.games.binned(), exported()) == ([], [])


def test_a_table_that_is_confirmed_anew_forgets_the_hands_that_were_undone(table, exported):
    photo = stage(table, cluster("R1"), cluster("R2", 0.7), kind="table")
    sheet = Drafting(table).do("table", photo=photo).pick("Ben").press("red 1")
    sheet.change("Ben", 0, "R11").save()
    table.undo()
    Drafting(table).do("table", photo=photo).pick("Clara").press("red 2").save()
    assert exported("groups") == [[["R2"], ["R1"]]]


def test_the_cards_of_a_deleted_photo_stay_in_the_hand_but_label_no_other_photo(table, exported):
    first, second = stage(table, cluster("W")), stage(table, cluster("R1"))
    Drafting(table).show(first, "Ben").show(second).press("Add to Ben").save()
    table.store.photos.delete(first)
    Drafting(table).change("Ben", 1, "R11").save()
    assert table.game.current.line(table.player("Ben")).points == 35
    assert exported() == [["R11"]]


def test_a_hand_may_lie_in_ten_photos(table, exported):
    photos = [stage(table, cluster(f"R{number}")) for number in range(1, 11)]
    sheet = Drafting(table).show(photos[0], "Ben")
    for photo in photos[1:]:
        sheet.show(photo).do("join", showing=photo)
    assert sheet.save().status_code == 200
    assert table.game.current.line(table.player("Ben")).points == 55
    assert len(exported()) == 10


def test_the_photo_of_a_phase_check_is_listed_and_can_be_deleted(table, exported):
    photo = stage(table, cluster("R1"), kind="check")
    page = table.client.get("/photos").text
    assert [text in page for text in (photo, "1 photo,", "From a phase check", "Delete all")] == [True] * 4
    assert exported() == []
    table.client.send("/_/photos/delete", photo=photo)
    assert photo not in table.client.get("/photos").text


def test_a_game_that_is_deleted_while_its_photo_is_read_is_named_as_the_cause(table, data, monkeypatch):
    read = Reader.read

    def read_while_deleting(*arguments):
        table.store.games.delete(table.id)
        return read(*arguments)

    monkeypatch.setattr(Reader, "read", read_while_deleting)
    answer = table.client.send("/_/photos", game=table.id, photo=(io.BytesIO(picture_of("R7")), "hand.jpg"))
    assert (answer.status_code, "game" in answer.json["message"]) == (409, True)
    assert list((data / "photos").iterdir()) == []
