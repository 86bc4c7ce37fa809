"""Frames of the live camera, through the app's routes."""

import threading
from itertools import count, cycle, islice

import pytest

from tests.webapp.views.tenphase.filming import jpegs_of
from tests.webapp.views.tenphase.playing import Table


@pytest.fixture
def table(client):
    table = Table(client, "Anna", "Ben", "Clara", "Dan")
    table.play(Ben="out")
    return table


def post_frame(client, jpeg, at, name="one"):
    url = f"/_/viewfinders/hand/{name}?game=1&at={at}"
    return client.post(url, data=jpeg, content_type="image/jpeg", headers={"Accept": "application/json"})


def test_a_held_hand_gives_one_photo_which_every_later_answer_names(table, client):
    frames = islice(cycle(jpegs_of("W B9 S")), 12)
    answers = [post_frame(client, jpeg, at).json for jpeg, at in zip(frames, count(0, 200))]
    assert sorted(tag["card"] for tag in answers[0]["tags"]) == ["B9", "S", "W"]
    (photo,) = table.store.photos.recent(9, 0)
    assert (answers[0]["photo"], answers[-2]["photo"], answers[-1]["need"]) == (None, photo.id, "next")
    assert post_frame(client, jpegs_of("")[0], 0, "another").json == {
        "tags": [],
        "need": "cards",
        "photo": None,
    }


@pytest.mark.slow
def test_a_card_that_joins_a_finished_hand_gives_another_photo(table, client):
    frames = [*islice(cycle(jpegs_of("Y1 B3 G12")), 12), *islice(cycle(jpegs_of("Y1 B3 G12 W")), 18)]
    for jpeg, at in zip(frames, count(0, 200)):
        post_frame(client, jpeg, at)
    assert [len(photo.reading.cards) for photo in table.store.photos.recent(9, 0)] == [4, 3]


def test_a_frame_is_dropped_if_it_is_late_or_the_reader_is_busy(table, app, client):
    bare = jpegs_of("")[0]
    assert [post_frame(client, bare, at).status_code for at in (200, 100)] == [200, 204]
    begun, finish = threading.Event(), threading.Event()
    photo = threading.Thread(
        target=app.extensions["reader"].run, args=[lambda _: begun.set() or finish.wait()]
    )
    photo.start()
    begun.wait()
    dropped = post_frame(client, bare, 300).status_code
    finish.set()
    photo.join()
    assert (dropped, post_frame(client, bare, 400).status_code) == (204, 200)


@pytest.mark.parametrize(("size", "status"), [(0, 400), (99, 400), (5_000_000, 413)])
def test_what_is_no_frame_is_refused(table, client, size, status):
    assert post_frame(client, bytes(size), 0).status_code == status
