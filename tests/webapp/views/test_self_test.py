import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import webapp
from tests.clients import joined_client
from tests.pictures import picture_of
from tests.webapp.views.tenphase.screens import Screen

SAMPLE = Path(webapp.__file__).with_name("static") / "sample-hand.jpg"
REFUSED_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"


def test_the_reader_is_tried_on_the_sample_and_nothing_is_kept(app, store):
    guest = joined_client(app, host=False)
    answers = [
        guest.post("/_/self-test/reader", data=one) for one in (SAMPLE.read_bytes(), picture_of("R7"), b"")
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 422]
    assert [answer.json["right"] for answer in answers[:2]] == [True, False]
    assert store.photos.usage()[0] == 0


@pytest.mark.browser
def test_a_phone_hears_what_fails_and_is_not_promised_what_it_cannot_keep(device, server):
    phone = Screen(device("phone"))
    phone.page.add_init_script(REFUSED_STORAGE)
    phone.in_settings("Does it work here?")
    phone.page.locator("body[data-loaded]").wait_for()
    phone.tap("Start the test")
    for question, answer in (("Did you hear", "No"), ("phase10-test.txt", "Cancel")):
        phone.shows(question)
        phone.tap(answer)
    found = "awake: works.*sound: FAILS.*file: not tried.*camera: FAILS.*storage: FAILS.*reader: works"
    expect(phone.page.get_by_label("For a bug report")).to_have_value(re.compile(found, re.S))
    phone.shows("Choose “Turn on the live camera”")

    phone.page.goto("/new")
    for seat, name in enumerate(("Anna", "Ben"), 1):
        phone.page.get_by_label(f"Player {seat}", exact=True).fill(name)
    server.stop()
    phone.tap("Start the game")
    phone.shows("Keep this page open")
    expect(phone.page.get_by_text("Your entry is kept")).to_be_hidden()
