import re

import pytest
from playwright.sync_api import expect

from scorer.rulings.book import TITLES
from tests.browsing import double_tap
from tests.clients import joined_client
from tests.pictures import picture_of
from tests.webapp.views.referee.readings import stored_photo
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.screens import Screen

pytestmark = pytest.mark.browser


def test_a_phase_is_photographed_freed_of_a_neighbours_card_and_marked_as_laid(server, device):
    table, page = Table(joined_client(server.app), "Anna", "Ben"), device()
    page.goto(f"{table.url}/board")
    page.get_by_role("link", name="Check a phase").click()
    page.get_by_role("link", name="Ben").click()
    Screen(page).photograph("Take a photo", picture_of("R7 G7 W / B2 Y2 R2 / G11"))
    expect(page.locator("#verdict")).to_contain_text("No, this is not phase 1")
    page.locator(".mark:has(.offending [data-card=G11])").click()
    expect(page.locator("#verdict")).to_contain_text("Yes, this is phase 1")
    expect(page.locator(".mark:has([data-card=W])")).to_contain_text("= 7")
    expect(page.locator(".photo .label")).to_have_text(["set of 3", "set of 3"])
    page.get_by_role("button", name="Mark Ben as laid").click()
    expect(page.locator("#verdict")).to_contain_text("Ben has laid")
    assert table.game.current.line(table.player("Ben")).marked


def test_a_doubtful_card_is_asked_about_before_the_verdict(server, device):
    page = device("phone")
    page.goto(f"/check?photo={stored_photo(server.store, 'R7 G7 B7 / R6|R9 G9 B9')}")
    page.locator(".doubt").get_by_role("button", name="red 9").click()
    expect(page.locator("#verdict")).to_contain_text("Yes, this is phase 1")
    page.locator("#row").get_by_role("button", name="green 9").click()
    page.locator("#picker").get_by_role("button", name="Skip").click()
    expect(page.locator("#verdict")).to_contain_text("A skip is never part of a phase.")

    # A card that is left out and brought back keeps its correction.
    page.goto(f"/check?photo={stored_photo(server.store, 'R7 G7 B7 / R6 G9 B9')}&cards=_+_+_+R9")
    mark = page.locator(".mark:has([data-card=R9])")
    mark.click()
    expect(page.locator("#verdict")).to_contain_text("No, this is not phase 1")
    page.reload()
    expect(mark).to_have_attribute("aria-pressed", "false")
    mark.click()
    expect(page.locator("#verdict")).to_contain_text("Yes, this is phase 1")


def test_tapped_cards_are_checked_with_no_game_and_each_reason_leads_to_its_ruling(device):
    page = device("phone", locale="de")
    page.get_by_role("main").get_by_role("link", name="Phase prüfen").click()
    page.wait_for_url("**/check?*")
    with page.expect_navigation():
        page.get_by_label("Phase", exact=True).select_option("2")
    for key in ("5", "5", "5", "/", "11", "12", "1", "9"):
        page.locator(f"[data-key='{key}']").click()
    page.locator("[data-erase]").click()
    page.locator("[data-key='2']").click()
    page.reload()
    page.get_by_role("link", name="Folgen gehen nicht von 12 auf 1 weiter.").click()
    expect(page.locator(".answer")).to_contain_text("Nein. Eine Folge bleibt zwischen 1 und 12")


def test_a_dispute_is_settled_as_one_types_and_a_decision_is_kept(server, device):
    table, page = Table(joined_client(server.app), "Anna", "Ben", "Oma", edition="mattel-2021"), device()
    page.goto(f"{table.url}/board")
    page.get_by_role("link", name="Ask the rules").click()
    question = page.get_by_role("searchbox")
    question.fill("cheap flights to Rome")
    expect(page.locator("#found")).to_contain_text(re.compile("no ruling.*Going out", re.DOTALL))
    question.clear()
    question.press_sequentially("were do i put the skpi")
    expect(page.locator(".best .answer")).to_contain_text("in front of its target")
    page.get_by_role("link", name="Compare the editions").first.click()
    expect(page.locator(".story.ours")).to_contain_text("Anna puts the skip in front of Oma.")
    page.go_back()
    question.fill("deck ran out")
    page.locator("[data-ruling=stock-empty]").get_by_role("link").click()
    page.get_by_label("Your table’s decision").fill("Turn it over unshuffled")
    page.get_by_role("button", name="Keep this decision").click()
    expect(page.locator(".own")).to_contain_text("Turn it over unshuffled")


def test_named_cards_fill_in_a_card_question_whose_every_part_changes_by_a_tap(server, device):
    table, page = Table(joined_client(server.app), "Anna", "Ben"), device("phone")
    page.goto(f"/rules?game={table.id}")
    page.get_by_role("searchbox").fill("Tom went out, can I still put my 9 on 5 6 7 8")
    page.get_by_role("link", name="Judge these cards").click()
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("The round ended when somebody went out.")
    page.locator("#moment").get_by_text("Nobody is out").click()
    expect(verdict).to_contain_text("Yes, that may be added")
    page.locator("[data-key='9']").click()
    expect(verdict).to_contain_text("No, that may not be added")
    double_tap(page.locator("#row-add .face").last)
    page.locator("#picker .faces").get_by_role("button", name="red 10", exact=True).click()
    page.locator("#moment").get_by_text("Ben").click()
    expect(verdict).to_contain_text(re.compile("Yes, that may be added.*Ben’s turn", re.DOTALL))
    page.reload()
    expect(verdict).to_contain_text("Yes, that may be added")
    photo = {"name": "group.jpg", "mimeType": "image/jpeg", "buffer": picture_of("R7 G7 B7")}
    page.locator("#row-cards [type=file]").set_input_files(photo)
    expect(verdict).to_contain_text("You can add a 7 or a wild.")
    assert server.store.photos.usage() == (0, 0)


@pytest.mark.parametrize("locale", ["de", "fr"])
def test_each_cheat_sheet_prints_on_one_page(server, device, locale):
    queries = [f"edition={edition}" for edition in TITLES]
    for count in (10, 20):
        server.store.phase_lists.save("Wordy", ["colour-run2+colour-run2+even2+odd2+colour2"] * count)
        table = Table(joined_client(server.app), "Anna", "Ben", edition="dix-marches", list="Wordy", stake=5)
        queries.append(f"game={table.id}")
    children = ["list:ready-made/children"] * 2
    table = Table(joined_client(server.app), "Mia", "Tom", edition="dix-marches", handicap=children, stake=5)
    queries.append(f"game={table.id}")
    page = device(locale=locale, dark=True)
    for query in queries:
        page.goto(f"/cheat-sheet?{query}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (query, paper)
