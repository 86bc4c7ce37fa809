import pytest
from playwright.sync_api import expect

from tests.clients import joined_client
from tests.webapp.views.referee.readings import stored_photo
from tests.webapp.views.tenphase.playing import Table

pytestmark = pytest.mark.browser


def tap(page, keys):
    for key in keys.split():
        page.locator(f"[data-key='{key}']").click()


def test_can_i_lay_is_asked_on_a_phone(server, device):
    table, page = Table(joined_client(server.app), "Anna", "Ben", edition="masters-2001"), device("phone")
    verdict = page.locator("#verdict")
    page.goto(f"{table.url}/board?who=1")
    page.get_by_role("dialog").get_by_role("button", name="Ben").click()
    page.get_by_role("main").get_by_role("link", name="Can I lay?").click()
    page.wait_for_url("**round=1*")
    tap(page, "7 7 1 2 3 4 9 12 S 11")
    expect(verdict).to_contain_text("You need one more card: a 7 or a wild.")
    expect(page.locator("#nearest a").first).to_contain_text("Phase 2")
    expect(page.locator("#laid .lacking")).to_have_count(1)

    page.context.set_offline(True)
    tap(page, "W")
    expect(page.locator("#unjudged")).to_be_visible()
    page.context.set_offline(False)
    expect(verdict).to_contain_text("Yes, with these 7 cards")
    page.locator("#nearest").get_by_role("link", name="Phase 3").click()
    expect(verdict).to_contain_text("You need one more card: a 7 or a wild.")
    page.go_back()
    expect(verdict).to_contain_text("Yes, with these 7 cards")
    assert table.game.current.line(table.player("Ben")).phase is None

    page.goto(f"/check?phase=3&photo={stored_photo(server.store, 'R7 G7 B7 Y7 R1 R2 G3 B4 Y9 R12')}")
    expect(verdict).to_contain_text("Some of these cards make phase 3")
    page.get_by_role("link", name="Show which ones").click()
    expect(verdict).to_contain_text("Yes, with these 8 cards")
    expect(page.locator(".photo .label")).to_have_text(["set of 4", "run of 4"])
