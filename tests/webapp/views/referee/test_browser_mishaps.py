"""The referee's pages with a lost network, a round that ends, and detours."""

import pytest
from playwright.sync_api import expect

from tests.clients import joined_client
from tests.webapp.views.tenphase.playing import Table

pytestmark = pytest.mark.browser


@pytest.fixture
def table(server):
    return Table(joined_client(server.app), "Anna", "Ben")


def test_changed_cards_have_no_verdict_until_the_network_is_back(table, device):
    page = device("phone")
    page.goto(f"/check?game={table.id}&player={table.player('Ben')}&cards=7+7+7+2+2+2")
    expect(page.get_by_text("Yes, this is phase 1")).to_be_visible()
    page.context.set_offline(True)
    page.locator("[data-erase]").tap()
    page.locator("[data-key='9']").tap()
    expect(page.get_by_text("No verdict yet")).to_be_visible()
    expect(page.get_by_text("Yes, this is phase 1")).to_be_hidden()
    expect(page.get_by_text("Mark Ben as laid")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.get_by_text("No, this is not phase 1")).to_be_visible()
    expect(page.get_by_text("No verdict yet")).to_be_hidden()


def test_a_check_outlasts_a_hand_and_a_change_of_language_but_not_its_round(table, device):
    page = device("phone")
    page.goto(f"/check?player={table.player('Ben')}")
    for key in "777222":
        page.locator(f"[data-key='{key}']").tap()
    table.play(Anna="out")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Settings").tap()
    page.get_by_role("button", name="Deutsch").tap()
    expect(page.locator("#verdict")).to_contain_text("Ja,")
    table.play(Ben=250)
    page.wait_for_url(f"{table.url}/board")
    assert not table.game.current.line(table.player("Ben")).marked


def test_a_question_that_was_just_typed_goes_along_to_another_edition_and_back(table, device):
    page = device()
    page.goto(f"/rules?game={table.id}")
    page.get_by_role("searchbox").fill("where does the skip go")
    page.locator(".best").wait_for()
    page.get_by_role("link", name="Mattel 2021", exact=True).tap()
    expect(page.locator(".best .answer")).to_contain_text("in front of its target")
    for link in ("Compare the editions", "Back"):
        page.get_by_role("link", name=link).first.tap()
    expect(page.get_by_role("searchbox")).to_have_value("where does the skip go")
    page.get_by_role("link", name="Back").tap()
    page.wait_for_url(f"{table.url}/board")
