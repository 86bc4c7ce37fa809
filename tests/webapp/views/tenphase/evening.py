"""One table's evening, played alike on the server and in the site."""

import re

from playwright.sync_api import expect


def play_an_evening(screen):
    """From the home page."""
    page = screen.page.locator("body[data-loaded]")
    screen.tap("New game of Phase 10", "link")
    for seat, name in enumerate(("Ida", "Jo", "Kim"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_label("Name of the table").fill("Family")
    page.get_by_label("Ordinary playing cards").check()
    page.get_by_text("Variants and house rules").tap()
    page.get_by_label("No points").check()
    page.get_by_label("Mercy").select_option("2")
    screen.tap("Start the game")

    screen.tap("What Jo needs: set of 3 + set of 3")
    expect(page.locator("dialog[open]").get_by_role("img", name="7♠")).to_be_visible()
    screen.tap("How to play", "link")
    page.locator("#puzzle-2").get_by_label("Yes").check()
    screen.shows("Right! It counts")
    screen.tap("Let’s play", "link")

    def ida_lays(number):
        expect(page.locator("#round")).to_contain_text(f"Round {number}")
        screen.tap("Laid: Ida")
        screen.tap("End the round")

    ida_lays(1)
    ida_lays(2)
    screen.shows("Mercy: Jo moves on from phase 1.")
    screen.tap("Finish by…", "link")
    finish_by = page.locator("input[type=time]")  # Only the next page has it, so this waits for that.
    finish_by.fill(finish_by.evaluate("() => new Date().toTimeString().slice(0, 5)"))
    screen.tap("Set the time")
    screen.shows(re.compile("Time is up|Last round"))
    screen.in_menu("Change the game")
    screen.tap("3 phases")
    screen.shows("We play 3 phases.")
    ida_lays(3)
    screen.shows("Ida wins!")

    screen.in_menu("All games")
    page.get_by_role("checkbox", name="Kim").uncheck()
    screen.tap("Start the game")
    expect(page.locator("#scores .name b")).to_have_text(["Ida", "Jo"])
