"""What was chosen for a new game outlasts detours, and ends with its start."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_edition_and_the_variants_outlast_the_list_editor_and_the_box_questions(server, device):
    page = device()
    page.goto("/new")
    for seat, name in enumerate(("Anna", "Ben"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.locator("#editions summary").tap()
    page.get_by_label("Masters").check()
    page.get_by_text("Variants and house rules").tap()
    page.get_by_label("Floating").check()
    page.get_by_label("Number of phases").select_option("4")
    page.get_by_role("link", name="Make your own list").tap()
    page.get_by_label("Name of the list").fill("Ours")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_label("Masters")).to_be_checked()
    for link in ("Which box do we have?", "HHR41", "Set up a game with it"):
        page.get_by_role("link", name=link).tap()
    expect(page.get_by_label("Floating")).to_be_checked()
    expect(page.get_by_label("Mattel 2021")).to_be_checked()
    page.locator("#editions summary").tap()
    page.get_by_label("Dix Marches").check()
    page.get_by_label("Stake").fill("7")
    page.reload()
    expect(page.get_by_label("Floating")).to_be_visible()
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("**/board")
    rules = server.store.games.get(1).game.rules
    chosen = (rules.edition.id, rules.stake, rules.floating, rules.phases, rules.own_list.name)
    assert chosen == ("dix-marches", 7, True, 4, "Ours")
    page.goto("/new")
    expect(page.get_by_label("Floating")).not_to_be_checked()

    page.goto("/num-stop/new")
    page.get_by_label("Player 1", exact=True).fill("Ana")
    page.get_by_label("Quick mode").check()
    page.reload()
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Ana")
    expect(page.get_by_label("Quick mode")).to_be_checked()
