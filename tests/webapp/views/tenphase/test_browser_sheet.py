"""The round sheet in Chromium, with keys and photos."""

import pytest
from playwright.sync_api import expect

from tests.browsing import double_tap
from tests.pictures import picture_of

pytestmark = pytest.mark.browser

SIX = ("Anna", "Ben", "Clara", "Dirk", "Eva", "Finn")


def test_six_players_are_typed_with_one_tap_between_them_and_one_undo_takes_the_round_back(
    screen, served_table
):
    table = served_table(*SIX)
    tablet = screen()
    tablet.page.evaluate("window.stays = true")
    tablet.out("Anna")
    for name, points, then in zip(
        SIX[1:], (30, 90, 5, 120, 15), ("Next", "Not laid", "Next", "Next", None), strict=True
    ):
        tablet.total(name, points, then)
    tablet.has_points(0, 30, 90, 5, 120, 15)
    assert table.store.games.version(table.id) == 1
    tablet.tap("Save round")
    tablet.has_totals(0, 30, 90, 5, 120, 15)
    assert (tablet.taps, tablet.page.evaluate("stays")) == (10 + 4 + 2, True)

    tablet.tap("Undo")
    tablet.tap("Yes")
    tablet.has_totals(0, 0, 0, 0, 0, 0)
    tablet.shows("Not saved yet: Ben, Clara")
    tablet.tap("Type the points", "link")
    tablet.has_points(0, 30, 90, 5, 120, 15)
    double_tap(tablet.page.get_by_role("button", name="Save round"))
    tablet.has_totals(0, 30, 90, 5, 120, 15)

    tablet.in_menu("Fix a round")
    tablet.tap("Dirk", within=tablet.row("Dirk"))
    tablet.total("Dirk", 25, "Save the change")
    tablet.has_totals(0, 30, 90, 25, 120, 15)


def test_a_draft_outlives_a_reload_back_an_undo_elsewhere_and_a_lost_network(screen, served_table):
    table = served_table(*SIX[:4])
    phone = screen("phone")
    page = phone.page
    phone.out("Anna")
    phone.asks_for("Ben")
    for key in ("W", "1-9"):
        page.locator(f"[data-key='{key}']").tap()
    phone.has_points(0, 30, "–", "–")
    page.go_back()
    phone.shows("Round 1 has hands that are not saved yet.")
    phone.tap("Look", "link")
    phone.asks_for("Ben")
    page.reload()
    table.undo()
    phone.has_points("–", 30, "–", "–")
    table.play(Anna="out")
    phone.has_points(0, 30, "–", "–")

    page.context.set_offline(True)
    phone.tap("Next")
    phone.total("Clara", 15, "Next")
    phone.total("Dirk", 20)
    phone.has_points(0, 30, 15, 20)
    phone.tap("Save")
    phone.shows("Your entry is kept on this device")
    table.play(Dirk=25)
    page.context.set_offline(False)
    phone.tap("Keep 25")
    phone.has_totals(0, 30, 15, 25)
    expect(page.locator("#unsaved")).to_be_hidden()


def test_a_photo_fills_a_row_where_its_cards_are_changed_added_and_removed(screen, served_table):
    table = served_table(*SIX[:3])
    tablet = screen()
    page, picker = tablet.page, tablet.page.locator("#picker")
    tablet.out("Anna")
    tablet.tap("Clara", within=tablet.row("Clara"))
    tablet.photograph("Photo", picture_of(""))
    tablet.shows("No cards were found")
    tablet.tap("OK")
    tablet.photograph("Photo", picture_of("R7 B3 W"))
    tablet.has_points(0, "–", 35)
    page.locator("#sheet-latest [data-card=R7]").tap()
    tablet.tap("red 12", within=picker.locator(".faces"))
    tablet.tap("Wild", within=tablet.row("Clara"))
    tablet.tap("Remove this card")
    tablet.tap("Clara", within=tablet.row("Clara"))
    tablet.tap("Add a card")
    tablet.tap("Skip", within=picker)
    tablet.has_points(0, "–", 30)

    # The round is closed elsewhere while the camera is open for Ben.
    tablet.tap("Save")
    tablet.asks_for("Ben")
    with page.expect_file_chooser() as chooser:
        page.locator("label", has=page.get_by_label("Photo", exact=True)).tap()
    table.enter("Ben", 90, laid=0)
    tablet.has_totals(0, 90, 30)
    chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": picture_of("G1 S")})
    tablet.shows("Another device has already entered 90 points for Ben")
    tablet.tap("Keep 90")
    tablet.has_totals(0, 90, 30)


def test_from_the_second_round_a_table_photo_scores_six_players_in_four_taps(screen, served_table):
    served_table(*SIX)
    tablet = screen()
    # Clockwise: the left column upwards, and then the right one downwards.
    picture = picture_of("B10 B2 / G4 G5 / R3 R8 / Y11 W / W B9 / S Y1")
    tablet.out("Anna")
    tablet.tap("Table photo")
    tablet.photograph("Take a photo", picture)
    for name, card in zip(SIX[1:], ("red 3", "blue 10", "green 4", "yellow 11", "yellow 1"), strict=True):
        tablet.asks_for(name)
        tablet.page.locator(f"polygon[aria-label*='{card},'], polygon[aria-label$='{card}']").tap()
    tablet.has_points(0, 10, 15, 10, 35, 20)
    tablet.tap("Save round")
    tablet.has_totals(0, 10, 15, 10, 35, 20)

    tablet.taps = 0
    tablet.out("Anna")
    tablet.photograph("Take a photo", picture)
    tablet.shows("Guessed from the seats")
    tablet.tap("Save round")
    tablet.has_totals(0, 20, 30, 20, 70, 40)
    assert tablet.taps == 3
