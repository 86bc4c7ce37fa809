"""Double taps, a lost network and a second device at the Num Stop table."""

import pytest
from playwright.sync_api import expect

from tests.browsing import double_tap
from tests.clients import joined_client
from tests.webapp.views.numstop.tables import Table

pytestmark = pytest.mark.browser


@pytest.fixture
def table(server):
    return lambda **options: Table(joined_client(server.app), server.store, **options)


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        key(page, name).tap()


def test_a_double_tap_on_any_key_counts_once(table, device):
    game, page = table(), device("phone")
    tap(page, "red")
    double_tap(key(page, "3"))
    expect(page.locator(".ns-key[aria-pressed=true]")).to_have_count(0)
    double_tap(key(page, "5"))
    tap(page, "blue")
    double_tap(key(page, "Joker"))
    double_tap(key(page, "Stop and bank 28"))
    expect(page.locator("#ns-status")).to_contain_text("Ben’s turn")
    assert (game.totals, game.stored.version) == ([28, 0, 0], 4)


def test_totals_without_a_network_each_go_to_the_player_who_is_named(table, device):
    game, page = table(entry="totals"), device("phone")
    page.context.set_offline(True)
    tap(page, "1", "2", "Bank these points")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    tap(page, "Bust", "7", "Bank these points")
    page.get_by_role("radio", name="Ben").check()
    tap(page, "Bank these points")
    page.context.set_offline(False)
    expect(page.get_by_role("radio", name="Cai")).to_be_checked()
    assert (game.totals, game.stored.version) == ([12, 7, 0], 2)


def test_without_a_network_no_card_goes_to_the_player_who_has_just_banked(table, device):
    game, page = table().play("Ana red3"), device("phone")
    page.context.set_offline(True)
    tap(page, "Stop and bank 3")
    key(page, "Joker").press("Enter")
    page.context.set_offline(False)
    tap(page, "blue", "4", "Stop and bank 4")
    expect(page.locator("#ns-status")).to_contain_text("Cai’s turn")
    assert game.totals == [3, 4, 0]


def test_the_options_follow_another_device_but_for_what_was_changed_here(table, device):
    game, page = table(), device("phone")
    page.goto(f"{game.url}/settings")
    page.get_by_label("Rounds").fill("7")
    game.send("settings", do="agree", rounds=4, entry="totals")
    expect(page.get_by_label("Quick mode")).to_be_checked()
    expect(page.get_by_label("Rounds")).to_have_value("7")
    game.send("settings", do="stop")
    expect(page.get_by_label("Rounds")).to_have_count(0)
    page.wait_for_url(game.rematch().json["next"])
