"""What a person is in the middle of outlasts another device's entry."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.clients import joined_client
from tests.webapp.views.tenphase.playing import Table

pytestmark = pytest.mark.browser


@pytest.fixture
def table(server):
    return Table(joined_client(server.app), "Anna", "Ben", "Clara")


def test_typed_text_and_the_caret_stay_while_the_seats_change(table, device):
    page = device("phone")
    page.goto(f"{table.url}/players")
    ben, clara = (page.locator(f"[data-player={name}]").get_by_label("Name") for name in ("Ben", "Clara"))
    ben.fill("Benno")
    clara.fill("Clra")
    for _ in range(2):
        clara.press("ArrowLeft")
    table.client.send(f"/_/players/{table.player('Anna')}/name", name="Anne")
    table.client.send(f"/_{table.url}/rounds/1/seats", up=table.player("Clara"))
    expect(page.locator(".seat").nth(1)).to_have_attribute("data-player", "Clara")
    expect(page.locator(".seat").first.get_by_label("Name")).to_have_value("Anne")
    page.keyboard.type("a")
    expect(clara).to_have_value("Clara")
    expect(ben).to_have_value("Benno")
    table.client.send(f"/_/players/{table.player('Ben')}/name", name="Bernd")
    expect(page.locator("[data-player=Bernd]").get_by_label("Name")).to_have_value("Benno")


def test_an_open_dialog_stays_open(table, device):
    page = device("phone")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Settings").tap()
    page.get_by_role("button", name="Whose device is this?").tap()
    table.client.send(f"/_/players/{table.player('Anna')}/name", name="Anne")
    page.locator("#who").get_by_role("button", name="Anne").tap()
    expect(page.locator(".me")).to_have_attribute("data-player", "Anne")


def test_the_join_form_moves_on_to_the_next_round_with_what_was_typed(table, device):
    page = device("phone")
    page.goto(f"{table.url}/players")
    form = page.locator("#join")
    form.get_by_label("Name").fill("Dirk")
    table.play(Anna="out", Ben=5, Clara=30)
    expect(form.get_by_label("With points")).to_have_attribute("placeholder", "30")
    expect(form.get_by_label("Starts at phase")).to_have_value("1")
    form.get_by_label("With points").fill("100")
    table.play(Anna="out", Ben=5, Clara=30)
    expect(form.get_by_label("Starts at phase")).to_have_value("2")
    form.get_by_label("Has or gets cards in round 3").check()
    form.get_by_role("button", name="Add the player").tap()
    expect(page.locator("[data-player=Dirk] .total b")).to_have_text("100")
    assert [line.name for line in table.game.current.missing] == ["Anna", "Ben", "Clara", "Dirk"]


def test_a_rematch_takes_along_each_device_that_was_at_the_game_once(server, device):
    table = Table(joined_client(server.app), "Anna", "Ben", phases=1)
    reading, asking, fixing = (device("phone") for _ in range(3))
    table.play(Anna="out", Ben=250)
    reading.goto(f"{table.url}/sheet")
    asking.goto(f"/rules?game={table.id}")
    fixing.goto(f"{table.url}/board#fix=1&player=2")
    fixing.locator(".hand.open").wait_for()
    with fixing.expect_response("**/board"):
        rematch = table.client.send(f"/_{table.url}/rematch").json["next"]
    reading.wait_for_url(rematch)
    asking.get_by_role("link", name="Back").tap()
    asking.wait_for_url(rematch)
    fixing.locator("[data-digit='5']").tap()
    fixing.get_by_role("button", name="Back").tap()
    fixing.wait_for_url(rematch)
    reading.goto(f"{table.url}/board")
    reading.get_by_role("button", name="Go to the rematch").tap()
    reading.wait_for_url(rematch)


@contextmanager
def before_the_scripts(page, url):
    held = []
    page.route("**/outbox.js", lambda route: held.append(route))
    with page.expect_request("**/outbox.js"):
        page.goto(url, wait_until="commit")
    yield
    held[0].continue_()


def test_a_tap_before_the_scripts_have_arrived_does_not_leave_the_page(table, device):
    page = device("phone")
    out = page.get_by_role("button", name="Out: Anna")
    with before_the_scripts(page, f"{table.url}/board"):
        out.tap(force=True)
    out.tap()
    expect(page.get_by_role("region", name="Anna", exact=True)).to_contain_text("Out")
    assert "/board#" in page.url


def test_a_choice_before_the_scripts_have_arrived_never_stands_beside_another_choices_verdict(table, device):
    page = device("phone")
    choice = page.locator("#moment").get_by_text("Nobody is out")
    with before_the_scripts(page, f"/check/add?game={table.id}&cards=5+6+7+8&add=9&out=1"):
        choice.tap(force=True)
    expect(choice).not_to_be_checked()
    choice.tap()
    expect(page.locator("#verdict")).to_contain_text("Yes, that may be added")
