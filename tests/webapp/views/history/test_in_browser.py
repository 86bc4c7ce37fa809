import pytest
from playwright.sync_api import expect

from tests.browsing import double_tap
from tests.clients import joined_client
from tests.scorer.sheets.test_pads import workbook
from tests.webapp.filling import GAMES
from tests.webapp.views.history.test_people import played
from tests.webapp.views.tenphase.playing import Table

pytestmark = pytest.mark.browser


def test_a_sheet_is_imported_backed_up_deleted_and_restored_on_a_small_phone(device):
    page = device((360, 740))
    page.goto("/import")
    page.get_by_label("Score sheet").set_input_files(GAMES / "game-05.csv")
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/sheet")
    expect(page.get_by_text("Chloé was the first to lay the last phase.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto("/data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    backup = download.value.path()
    page.goto("/games/1/sheet")
    page.get_by_role("button", name="Delete game").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_text("No games yet.")).to_be_visible()

    page.goto("/data")
    page.get_by_label("Backup file").set_input_files(backup)
    page.get_by_label("Replace all games").check()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("link", name="Chloé 305")).to_be_visible()


def test_a_file_is_refused_unsent_if_it_is_too_large_and_else_is_sent_once(device, tmp_path):
    page, held = device(), []
    for path, field, size, limit in (
        ("/import", "Score sheet", 4_000_001, "4 MB"),
        ("/data", "Backup file", 2_000_000_001, "2 GB"),
    ):
        with (large := tmp_path / "large").open("wb") as file:
            file.truncate(size)
        page.goto(path)
        page.get_by_label(field).set_input_files(large)
        expect(page.locator("#ask")).to_contain_text(limit)
        expect(page.get_by_label(field)).to_have_value("")
        page.keyboard.press("Escape")

    page.route("**/_/restore", lambda route: (held.append(route), route.fulfill(status=204)))
    small = {"name": "a.zip", "mimeType": "application/zip", "buffer": b"PK"}
    page.get_by_label("Backup file").set_input_files(small)
    page.get_by_label("Replace all games").check()
    restore = page.get_by_role("button", name="Restore")
    with page.expect_response("**/_/restore"):
        restore.press("Enter")
    restore.press("Enter")
    expect(page.locator("form[aria-busy]")).to_contain_text("Restore a backup")
    page.reload()
    assert len(held) == 1


def test_a_guest_deletes_a_game_and_only_a_host_empties_the_bin(device, server):
    table = Table(joined_client(server.app), "Anna", "Ben")
    table.play(Anna="out", Ben=25)
    computer, phone = device(), device("phone", host=False)

    def delete():
        phone.goto(f"{table.url}/sheet")
        phone.get_by_role("button", name="Delete game").tap()
        phone.get_by_role("button", name="Yes").tap()
        expect(phone.get_by_text("The game is in the bin")).to_be_visible()

    delete()
    expect(computer.get_by_text("This game is in the bin")).to_be_visible()
    table.client.send(f"/_{table.url}/bring-back")
    expect(computer.locator("[data-player=Ben] .total b")).to_have_text("25")
    delete()
    computer.get_by_role("link", name="Open the bin").click()
    computer.get_by_role("button", name="Bring back").dblclick()
    computer.wait_for_url("**/board")
    assert table.totals["Ben"] == (25, 1)

    computer.goto("/host")
    delete()
    phone.get_by_role("link", name="Bin").tap()
    expect(phone.get_by_text("Only the host can empty the bin.")).to_be_visible()
    phone.locator("main").get_by_role("link", name="Host").tap()
    phone.get_by_role("button", name="Ask to be a host").tap()
    computer.get_by_role("button", name="Approve").click()
    expect(phone.get_by_text("Is a host")).to_be_visible()
    phone.go_back()
    phone.get_by_role("button", name="Empty the bin").tap()
    phone.get_by_role("button", name="Yes").tap()
    expect(phone.get_by_text("The bin is empty.")).to_be_visible()

    withdraw = computer.locator("#approved form", has_not_text="The computer").get_by_role("button")
    withdraw.click()
    expect(withdraw).to_be_hidden()
    phone.goto("/data")
    expect(phone.get_by_text("Only the host can download, add or restore a backup.")).to_be_visible()


def test_an_old_pad_is_mended_in_its_preview_and_imported_once(device, server, tmp_path):
    may = [["Round", "Ann", "Bob"], [1, 0, 60], [2, "", 0], [3, 0, 50], ["Total", 55, 110]]
    (file := tmp_path / "pads.xlsx").write_bytes(workbook(May=may, June=[["Cy", "Di"], [0, 5]]))
    page = device("phone")
    page.goto("/import")
    page.get_by_label("Score sheet").set_input_files(file)

    def answer(question, choice):
        expect(page.locator("#problem")).to_contain_text(question)
        page.get_by_role("button", name=choice, exact=True).press("Enter")  # So soon, a tap counts as double.

    answer("Which tab", "Tab “May”")
    answer("whether Bob laid phase 1", "Laid")
    expect(page.locator("#problem")).to_contain_text("There is no entry for Ann")
    page.context.set_offline(True)
    page.get_by_label("Row 3, column 2").fill("55")
    page.keyboard.press("Tab")
    expect(page.locator("#failure")).to_contain_text("No connection.")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").press("Enter")
    answer("whether Ann laid phase 2", "Not laid, here and wherever it is open")
    page.get_by_label("Played on").fill("2019-05-04")
    expect(page.locator("#outcome")).to_contain_text("May 4, 2019")
    assert server.store.games.count() == 0
    held = []  # Or the next page may come between the two taps.
    page.route("**/_/sheets", lambda route: held.append(route))
    with page.expect_request("**/_/sheets"):
        double_tap(page.get_by_role("button", name="Import", exact=True))
    (sent,) = held
    sent.continue_()
    expect(page.get_by_text("The sheet is imported.")).to_be_visible()
    expect(page.get_by_text("May 4, 2019")).to_be_visible()
    (game,) = server.store.games.recent(9)
    assert [(one.total, one.completed) for one in game.results] == [(55, 2), (110, 2)]


def test_quick_picks_follow_the_table_a_namesake_is_asked_about_and_two_entries_merge(device, server):
    client = joined_client(server.app)
    for month, names in enumerate(("Ann,Bob", "Ann,Bob", "Annie,Cy", "Di,Ed"), 1):
        played(client, f"{names}|0,5", f"2024-0{month}-01")
    page = device("phone")
    page.goto("/new")
    picks = page.locator("[data-names] .chip:visible")
    expect(picks).to_have_text(["Ann and Bob", "Di", "Ed", "Annie", "Cy", "Ann", "Bob"])
    picks.last.tap()
    expect(picks).to_have_text(["Ann", "Di", "Ed", "Annie", "Cy"])
    page.get_by_label("Player 1", exact=True).clear()
    picks.first.tap()
    page.get_by_label("Player 3", exact=True).fill("Di")
    page.reload()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#ask")).to_contain_text("Di, who has played with Ed")
    page.get_by_role("button", name="Somebody else").press("Enter")
    page.wait_for_url("**/board")
    assert list(server.store.games.get(5).names.values()) == ["Ann", "Bob", "Di 2"]

    page.goto("/players/1")
    page.get_by_text("Rename or merge").tap()
    page.get_by_label("Is the same person as").select_option("Annie")
    page.get_by_role("button", name="Merge").tap()
    expect(page.locator(".figures dd").first).to_have_text("3")
    page.get_by_role("button", name="Separate").tap()
    expect(page.locator(".figures dd").first).to_have_text("2")
