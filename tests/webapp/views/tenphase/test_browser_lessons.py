"""Naming an unknown card, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.webapp.views.referee.readings import stored_photo
from tests.webapp.views.tenphase.staged import stage, taught, unknown

pytestmark = pytest.mark.browser

SAMPLES = Path(__file__).parents[4] / "datasets" / "samples"
ASKS = "I don’t know this card."


def sample(name):
    return (SAMPLES / f"strange-{name}.jpg").read_bytes()


def answer(screen, label):
    """Returns once the server has the lesson."""
    with screen.page.expect_response(lambda response: response.request.method == "POST"):
        screen.tap(label, within=screen.page.locator(".question, .panel.doubt").first)


def test_a_card_that_is_named_once_is_scored_without_a_question_on_another_device(screen, served_table):
    table = served_table("Anna", "Ben", "Clara")
    tablet, phone = screen(), screen("phone")
    tablet.out("Anna")
    tablet.photograph("Photo", sample(1))
    tablet.shows(ASKS)
    tablet.tap("Wild", within=tablet.page.locator(".question"))
    tablet.has_points(0, 40, "–")
    tablet.tap("Save")

    phone.shows("Still missing: Clara")
    phone.tap("Enter the hand of Clara", "link")
    phone.photograph("Photo", sample(2))
    expect(phone.row("Clara").locator("[data-card=W]")).to_have_count(1)
    expect(phone.page.locator(".question")).to_have_count(0)
    phone.tap("Save round")
    phone.shows("Round 2")
    assert [line.hand.held.notation.count("W") for line in table.game.rounds[0].lines[1:]] == [1, 1]


def test_a_new_deck_is_offered_a_lesson_which_can_be_forgotten(screen, served_table):
    served_table("Anna", "Ben")
    phone = screen("phone")
    phone.out("Anna")
    phone.photograph("Photo", sample(1))
    phone.tap("Show them", "link")
    phone.photograph("Show a wild", sample("wild"))
    phone.shows("Learned: Wild.")
    phone.tap("Back to the photo", "link")
    phone.tap("Remove")
    phone.asks_for("Ben")
    phone.photograph("Photo", sample(2))
    expect(phone.row("Ben").locator("[data-card=W]")).to_have_count(1)
    expect(phone.page.locator(".question, .offer")).to_have_count(0)

    phone.tap("Back")
    phone.in_settings("Learned cards")
    phone.tap("Forget")
    phone.tap("Yes")
    expect(phone.page.locator(".close-up")).to_have_count(0)


def test_a_double_tap_names_one_card_and_an_answer_with_no_network_is_learned_later(screen, served_table):
    table = served_table("Anna", "Ben")
    phone = screen("phone")
    phone.out("Anna")
    phone.receives(stage(table, unknown=(unknown(0.2), unknown(0.5, guesses="B2"))))
    phone.page.locator(".question").get_by_role("button", name="Wild").first.dblclick(delay=60)
    expect(phone.page.locator(".question")).to_have_count(1)
    phone.page.reload()
    phone.shows(ASKS)
    phone.page.context.set_offline(True)
    phone.tap("blue 2")
    phone.tap("Save round")
    phone.shows("Your entry is kept on this device")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 30)
    assert taught(table.store) == ["W", "B2"]


def test_the_phase_check_asks_first_and_learns_the_answer(screen, server):
    phone = screen("phone")
    photo = stored_photo(server.store, "R7 G7 / R9 G9 B9", unknown=(unknown(0.3, 0.1, group=0), unknown()))
    phone.page.goto(f"/check?photo={photo}")
    phone.shows(ASKS)
    answer(phone, "Wild")
    expect(phone.page.locator("#row [data-card=W]")).to_have_count(1)
    phone.page.reload()
    phone.shows(ASKS)
    phone.tap("No card of this phase")
    phone.shows("Yes, this is phase 1")
    assert taught(server.store) == ["W"]
