import pytest
from playwright.sync_api import expect

from scorer import read_sheet

pytestmark = pytest.mark.browser


def test_a_child_with_an_easier_list_and_one_with_a_head_start_play_to_the_rematch(screen):
    tablet = screen()
    page = tablet.page
    page.goto("/new")
    for seat, name in ((1, "Oma"), (3, "Mia"), (4, "Ben")):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_text("Make it easier for a child").tap()
    page.get_by_role("combobox", name="Mia").select_option(label="For children")
    page.get_by_role("combobox", name="Ben").select_option(label="2 phases ahead")
    page.get_by_text("Variants and house rules").tap()
    page.get_by_role("combobox", name="Number of phases").select_option("2")
    page.reload()
    tablet.tap("Start the game")
    tablet.shows("A head start must be smaller than the number of phases, which is 2.")
    page.get_by_role("dialog").get_by_role("button").click()
    page.get_by_role("combobox", name="Number of phases").select_option("3")
    tablet.tap("Start the game")
    for name, needs in (
        ("Oma", "set of 3 + set of 3"),
        ("Mia", "pair + pair"),
        ("Ben", "set of 4 + run of 4"),
    ):
        expect(page.locator(f"[data-player={name}]")).to_contain_text(needs)
    board = page.url

    tablet.tap("Check a phase", "link")
    page.get_by_role("link", name="Mia").click()
    page.wait_for_url("**round=1*")
    for key in ("4", "4", "9", "W"):
        page.locator(f"[data-key='{key}']").click()
    tablet.shows("Yes, this is phase 1")

    page.goto(board)
    tablet.out("Ben")
    tablet.total("Oma", 120, "Next")
    tablet.total("Mia", 30, "Save round")
    tablet.shows("Ben wins!")
    expect(page.locator("[data-player=Mia] .track .done")).to_have_count(1)

    page.goto(board.replace("/board", "/sheet"))
    tablet.shows("Mia: easier list “For children”")
    tablet.shows("Ben: head start, 2 phases ahead")
    with page.expect_download() as download:
        tablet.tap("Export as CSV", role="link")
    assert [player.completed for player in read_sheet(download.value.path()).players] == [0, 1, 3]
    tablet.tap("Ben", role="link")
    tablet.shows("With an easier list or a head start: 1 won of 1.")

    page.goto(board)
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("[data-player=Mia]")).to_contain_text("pair + pair")
    expect(page.locator("[data-player=Ben]")).to_contain_text("set of 4 + run of 4")
