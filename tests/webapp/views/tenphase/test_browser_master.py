from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.webapp.views.tenphase.staged import cluster, stage, taught, unknown

pytestmark = pytest.mark.browser


def test_a_round_of_ravensburger_master_with_the_points_of_the_tables_own_sheet(server, screen):
    tablet = screen()
    page = tablet.page
    page.goto("/new")
    for seat, name in enumerate(("Anna", "Ben", "Oma"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.locator("#editions summary").tap()
    page.get_by_label("Ravensburger Master").check()
    tablet.shows("We could not confirm this edition’s card points.")
    page.get_by_role("spinbutton", name="Action card").fill("15")
    page.reload()
    tablet.tap("Start the game")
    tablet.shows("pair + pair + pair + pair")
    board = page.url

    tablet.tap("Check a phase", "link")
    page.get_by_role("link", name="Ben").click()
    page.wait_for_url("**round=1*")
    for key in ("1", "1", "/", "4", "4", "/", "9", "9", "/", "12", "W1-6"):
        page.locator(f"[data-key='{key}']").click()
    tablet.shows("This joker stands only for a number from 1 to 6")
    page.locator("#row").get_by_role("button", name="Joker 1–6").click()
    page.locator("#picker").get_by_role("button", name="Joker 7–12").click()
    tablet.shows("Yes, this is phase 1")
    tablet.shows("The jokers’ colours are not checked.")

    page.goto(board)
    tablet.out("Anna")
    tablet.asks_for("Ben")
    for key in ("W1-6", "KEEP", "1-9"):
        page.locator(f"[data-key='{key}']").click()
    tablet.tap("Next")
    tablet.asks_for("Oma")

    table = SimpleNamespace(store=server.store, id=1)
    numbers = cluster("R1 R2 G3 Y4 P5 P6 R7 G8 Y9 P10", x=0.1, step=0.06)
    photo = stage(table, numbers, unknown=(unknown(0.75, group=0), unknown(0.85, group=0)))
    tablet.receives(photo)
    page.locator(".question").first.get_by_role("button", name="Take two").click()
    expect(page.locator(".question")).to_have_count(1)
    page.locator(".question").get_by_role("button", name="Joker 7–12").click()
    tablet.has_points(0, 40, 90)
    tablet.tap("Save round")
    tablet.has_totals(0, 40, 90)
    tablet.shows("6 of one colour")
    assert [player.completed for player in server.store.games.get(1).game.players] == [1, 1, 0]
    assert taught(server.store) == ["TAKE", "W7-12"]
