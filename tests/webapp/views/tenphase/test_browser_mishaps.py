"""What goes wrong at a table: lost networks, reloads, small screens, two people at once."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SIX = ("Anna", "Ben", "Clara", "Dirk", "Eva", "Maximiliane von Hohenzollern-Sigmaringen")


def test_an_entry_made_without_a_network_is_kept_and_sent_once(screen, served_table):
    table = served_table("Anna", "Ben", "Clara")
    phone = screen("phone")
    phone.page.goto(f"{table.url}/board#round=1&player=2")
    expect(phone.page.locator(".hand.open")).to_be_visible()
    phone.page.context.set_offline(True)
    phone.total("Ben", 30, "Save")
    phone.shows("Your entry is kept on this device")
    phone.page.goto("about:blank")
    assert table.game.current.missing == table.game.current.lines
    phone.page.context.set_offline(False)
    phone.page.goto("/")
    phone.shows("+30")
    assert table.store.games.version(table.id) == 1


def test_an_entry_whose_answer_was_lost_counts_once(screen, served_table):
    table = served_table("Anna", "Ben")
    phone = screen("phone")
    table.play(Anna="out")
    phone.shows("Still missing: Ben")

    def deliver_but_lose_the_answer(route):
        table.client.post(f"/_{table.url}/undo", data=route.request.post_data_json)
        route.abort()

    phone.page.route("**/undo", deliver_but_lose_the_answer, times=1)
    phone.tap("Undo")
    phone.shows("Your entry is kept")
    expect(phone.page.locator("#waiting")).to_be_hidden()
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
    assert table.store.games.version(table.id) == 2


def test_a_late_entry_cannot_land_in_the_next_round(screen, served_table):
    table = served_table("Anna", "Ben")
    phone = screen("phone")
    phone.page.goto(f"{table.url}/board#round=1&player=2")
    expect(phone.page.locator(".hand.open")).to_be_visible()
    phone.page.context.set_offline(True)
    phone.total("Ben", 35, "Save")
    table.play(Anna="out", Ben=30)
    phone.page.context.set_offline(False)
    phone.shows("already entered 30 points for Ben in round 1")
    phone.tap("Cancel")
    assert (table.totals["Ben"], len(table.game.current.missing)) == ((30, 1), 2)


TOO_SMALL = """() => [...document.querySelectorAll("a, button, select, label.button")]
    .filter((target) => target.offsetParent && Math.min(target.offsetWidth, target.offsetHeight) < 48)
    .map((target) => target.outerHTML)"""

LAY_OUT_MIDWAY = """async ([html, cut]) => {
    document.open();
    document.write(html.slice(0, cut));
    await Promise.all([...document.querySelectorAll("link[rel=stylesheet]")].map(
        (link) => link.sheet ?? new Promise((loaded) => link.addEventListener("load", loaded))));
    document.body.getBoundingClientRect();
    document.write(html.slice(cut));
    document.close();
}"""


def test_six_players_fit_a_phone_on_its_side_with_targets_of_48_px(screen, served_table):
    table = served_table(*SIX)
    table.play(**dict.fromkeys(SIX[1:], 250), Anna="out")
    page = screen((844, 390), "fr").page
    for path in (
        f"{table.url}/board",
        f"{table.url}/players",
        "/new",
        "/phase-lists",
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 844, path
        assert page.evaluate(TOO_SMALL) == []
    page.goto(f"{table.url}/board")
    page.locator(".total").last.tap()
    page.locator(".hand.open").wait_for()
    page.locator('[data-digit="5"]').tap()
    assert page.evaluate(TOO_SMALL) == []
    page.locator("#sheet-save button").tap()
    page.locator(".hand.unsaved, [aria-busy]").first.wait_for(state="detached")
    page.go_back()
    expect(page.locator(".entered")).to_contain_text("+5")

    # A card count stays a full target when its page arrives in pieces.
    html = page.goto("/phase-lists").text()
    page.evaluate(LAY_OUT_MIDWAY, [html, html.index("10</option>")])
    assert page.locator(".group-fields select + select").count() == 16
    assert page.evaluate(TOO_SMALL) == []


def test_a_round_can_be_entered_with_a_keyboard(screen, served_table):
    served_table("Anna", "Ben")
    laptop = screen()
    laptop.page.get_by_role("button", name="Out: Anna").press("Enter")
    laptop.asks_for("Ben")
    for key in ("3", "3", "Backspace", "5", "Enter", "Enter"):
        laptop.page.keyboard.press(key)
    laptop.has_totals(0, 35)


def test_a_screen_polls_often_enough_to_follow_within_two_seconds_and_on_waking(screen, served_table, server):
    table = served_table("Anna", "Ben")
    tablet = screen(join=False)
    tablet.page.clock.install(time=0)
    tablet.page.clock.pause_at(1000)
    tablet.page.goto(server.join_url)
    table.play(Anna="out")
    tablet.page.clock.run_for(1500)
    tablet.shows("Still missing: Ben")
    table.play(Ben=30)
    tablet.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tablet.has_totals(0, 30)
    assert tablet.page.evaluate("document.querySelector('video.awake').paused") is False
