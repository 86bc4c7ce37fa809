import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def start(page, *choices, names=("Ana", "Ben", "Cai")):
    page.goto("/num-stop/new")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("Rounds").fill("2")
    for choice in choices:
        if not page.get_by_label(choice).is_visible():
            page.get_by_text("How your table plays").click()
        page.get_by_label(choice).check()
    tap(page, "Start the game")
    shows(page, "Ana’s turn")


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def shows(page, text):
    expect(page.locator("#ns-status")).to_contain_text(text)


def totals_are(page, *totals):
    expect(page.locator(".ns-sum")).to_have_text([str(total) for total in totals])


def test_a_tablet_and_a_phone_play_a_game_to_its_end(device, server):
    tablet = device()
    start(tablet)
    phone = device("phone")
    tap(tablet, "red", "3", "5", "blue", "Joker", "Stop and bank 28")
    shows(phone, "Ana banks 28.")

    tap(phone, "Rainbow", "7", "Stop and bank 7")
    expect(phone.get_by_role("dialog")).to_contain_text("After a Rainbow, Ben must draw again.")
    tap(phone, "OK", "Shadow", "4")
    shows(tablet, "Bust! Ben scores nothing: a Shadow was drawn.")
    tap(tablet, "Infini", "Cai", "Num-X", "Other card")
    tablet.get_by_role("dialog").get_by_label("Value").fill("15")
    tap(tablet, "Add the card", "Stop and bank 52")
    totals_are(tablet, 28, 0, 52)
    tap(tablet, "The pile is empty", "Yes")
    shows(phone, "Round 2 of 2")

    server.restart()
    tap(phone, "green", "9", "Keep open")
    shows(tablet, "Cai’s turn")
    tap(tablet, "Flip", "Ben", "Swipe", "Passe Ton Tour", "Ben", "Malus", "Ana")
    shows(tablet, "Malus: draw 1 card")
    tap(tablet, "yellow", "2")
    shows(tablet, "Cai’s turn")
    tap(tablet, "blue", "9")
    shows(tablet, "the value 9 twice in a row")
    tap(tablet, "Undo", "Stop and bank 9")
    shows(tablet, "Ben misses a turn.")
    tap(tablet, "The pile is empty", "Yes")
    for page in (tablet, phone):
        shows(page, "Cai wins!")
        totals_are(page, 61, 28, 0)

    tablet.get_by_role("link", name="Turns and corrections").click()
    tablet.get_by_role("link", name="Ana banks 28.").click()
    tablet.get_by_label("after it").check()
    tap(tablet, "Other card")
    tablet.get_by_role("dialog").get_by_label("Value").fill("40")
    tap(tablet, "Add the card")
    expect(tablet.get_by_role("dialog")).to_contain_text("The win goes to Ana.")
    tap(tablet, "Save the change")
    shows(phone, "Ana wins!")
    tap(phone, "Rematch")
    shows(phone, "Ben’s turn")


def test_quick_mode_keeps_half_typed_points_with_their_player(device):
    tablet = device()
    start(tablet, "Quick mode")
    phone = device((360, 740))
    phone.get_by_role("radio", name="Cai").check()
    tap(phone, "4")
    tap(tablet, "1", "2", "Bank these points")
    totals_are(phone, 12, 0, 0)
    tap(phone, "0", "Bank these points")
    totals_are(tablet, 12, 0, 40)
    tap(tablet, "Bust")
    shows(tablet, "Ben’s turn")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_double_tap_is_one_card_and_a_special_card_may_follow_a_one_card_turn(device):
    tablet = device()
    start(tablet, "One card")
    tap(tablet, "red", "3")
    tablet.get_by_label("Ana plays a special card first").check()
    tablet.get_by_role("button", name="Joker", exact=True).dblclick()
    expect(tablet.locator(".ns-seat").first).to_contain_text("worth 23")
    tap(tablet, "blue", "4")
    shows(tablet, "Cai’s turn")
    expect(tablet.locator(".ns-open > b")).to_have_text(["worth 23", "worth 4"])
