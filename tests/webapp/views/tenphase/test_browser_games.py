"""Whole games in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def scan(tablet, phone):
    """By the link in the tablet's QR code, under the host name that is no secure context."""
    link = urlsplit(tablet.page.get_by_label("The join link as a QR code").get_attribute("href"))
    phone.page.goto(f"{link.path}?{link.query}")


def join(screen, tablet, name):
    phone = screen("phone", join=False)
    scan(tablet, phone)
    phone.tap(name, within=phone.page.get_by_role("dialog"))
    expect(phone.page.get_by_role("region", name=name)).to_contain_text("Phase 1")
    assert phone.page.evaluate("isSecureContext") is False
    return phone


def test_a_phone_that_joins_before_the_game_sees_it_begin_and_picks_its_player_once(screen):
    tablet, phone = screen(), screen("phone", join=False)
    scan(tablet, phone)
    tablet.start("Anna", "Ben")
    phone.page.get_by_role("link", name="Play on").tap()
    phone.tap("Ben", within=phone.page.get_by_role("dialog"))
    phone.shows("I’m out")
    scan(tablet, phone)
    phone.tap("I’m out")
    tablet.shows("Still missing: Anna")


def tap_cards(phone, name, *keys):
    phone.tap("Type", "link")
    phone.asks_for(name)
    for key in keys:
        phone.page.locator(f'[data-key="{key}"]').tap()


def test_a_tablet_and_three_phones_play_to_a_tie_and_through_its_replay(screen):
    tablet = screen()
    tablet.start("Anna", "Ben", "Clara", phases=2)
    anna, ben, clara = (join(screen, tablet, name) for name in ("Anna", "Ben", "Clara"))

    tap_cards(ben, "Ben", "S", "1-9")
    tap_cards(clara, "Clara", "W")
    anna.tap("I’m out")
    for phone in (ben, clara):
        phone.page.locator("#sheet-save button").tap()
    for one in (tablet, anna, ben, clara):
        one.has_totals(0, 20, 25)

    ben.tap("I’m out")
    tap_cards(anna, "Anna", "10-12", "10-12")
    anna.tap("Save")
    anna.tap("Enter the hand of Clara", "link")
    anna.total("Clara", 5, "Save round")
    tablet.shows("Anna and Ben are level on points")
    clara.shows("Tie-break")
    expect(clara.page.get_by_role("button", name="I’m out")).to_be_hidden()

    ben.shows("Tie-break")
    ben.tap("I’m out")
    for one in (tablet, anna, ben, clara):
        one.shows("Ben wins!")
    tablet.page.reload()
    tablet.shows("went out first in the tie-break")
    tablet.has_totals(20, 20, 30)

    tablet.tap("Rematch")
    expect(clara.page.get_by_role("region", name="Clara")).to_contain_text("Phase 1")
    assert clara.page.url == tablet.page.url


def test_dix_marches_plays_on_until_three_have_finished_and_pays_tokens(screen):
    tablet = screen()
    playing = ["Anna", "Ben", "Clara", "Dirk"]
    tablet.start(*playing, edition="Dix Marches", phases=1, options=["Play on until three"])
    while len(playing) > 1:
        tablet.out(playing.pop(0))
        for name in playing:
            tablet.total(name, 105, "Save round" if name == playing[-1] else "Next")
        tablet.shows("The others play on" if len(playing) > 1 else "Anna wins!")
    tablet.has_totals(0, 105, 210, 315)
    expect(tablet.page.locator(".tokens")).to_contain_text(["+10", "+3", "-3", "-10"])
    tablet.tap("Undo")
    tablet.tap("Yes")
    tablet.shows("Not saved yet: Dirk")
    expect(tablet.page.locator(".tokens")).to_have_count(0)


def test_a_list_from_the_editor_is_played(screen):
    tablet = screen()
    tablet.page.goto("/new")
    tablet.page.get_by_label("Player 1", exact=True).fill("Anna")
    tablet.page.get_by_label("Player 2", exact=True).fill("Ben")
    tablet.page.get_by_text("Variants and house rules").tap()
    tablet.tap("Make your own list", "link")
    tablet.page.get_by_label("Name of the list").fill("Ours")
    tablet.page.wait_for_load_state()
    first = tablet.page.locator(".phase-list li").first
    first.get_by_label("Kind of group").first.select_option("odd")
    first.get_by_label("Remove this group").last.tap()
    first.get_by_label("Add a group").tap()
    first.get_by_label("Number of cards").last.select_option("5")
    tablet.tap("Save")
    expect(tablet.page.get_by_label("Player 2", exact=True)).to_have_value("Ben")
    tablet.tap("Start the game")
    tablet.shows("3 odd cards + set of 5")
