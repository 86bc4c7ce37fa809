"""One table's evening, played alike on the server and in the site."""

import re

from playwright.sync_api import expect

_IN_MINUTES = "(_, minutes) => new Date(Date.now() + minutes * 60_000).toTimeString().slice(0, 5)"


def play_an_evening(screen, let_pass):
    """From the home page. `let_pass` puts the app's clock forward by so many minutes."""
    page = screen.page.locator("body[data-loaded]")

    def tap(name, role="button"):
        screen.tap(name, role, within=page)

    def change(control, within="main"):
        expect(page.locator("#round")).to_be_visible()  # Or else the last page's menu would open.
        tap("Menu")
        tap("Change the game", "link")
        page.locator(within).get_by_role("button", name=control, exact=True).tap()

    def ida_lays(number):
        expect(page.locator("#round")).to_contain_text(f"Round {number}")
        let_pass(10)
        tap("Laid: Ida")
        tap("End the round")
        expect(page.locator("#round")).not_to_contain_text(f"Round {number}")

    tap("New game of Phase 10", "link")
    for seat, name in enumerate(("Ida", "Jo", "Kim"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_label("Name of the table").fill("Family")
    page.get_by_label("Ordinary playing cards").check()
    page.get_by_text("Variants and house rules").press("Enter")
    page.get_by_label("No points").check()
    page.get_by_label("Mercy").select_option("2")
    tap("Start the game")

    # Jo has never played.
    tap("What Jo needs: set of 3 + set of 3")
    expect(page.locator("dialog[open]").get_by_role("img", name="7♠")).to_be_visible()
    tap("How to play", "link")
    page.locator("#puzzle-2").get_by_label("Yes").check()
    screen.shows("Right! It counts")
    tap("Let’s play", "link")
    tap("Check a phase", "link")
    page.locator(".tabs").get_by_role("link", name="Can I lay?").tap()
    page.locator(".whose [href*='hand=1']", has_text="Jo").tap()
    for key in (1, 1, 2, 2, 3, 3, 4, 4, 5, 12):
        page.locator(f"[data-key='{key}']").tap()
    screen.shows("Best to throw away: Q.")
    tap("Back", "link")

    change("Easier list", "[role=group][aria-label=Kim]")
    expect(page.locator("[data-player=Kim]")).to_contain_text("pair + pair")
    ida_lays(1)
    ida_lays(2)
    screen.shows("Mercy: Jo moves on from phase 1.")
    change("Move on a phase", "[role=group][aria-label=Jo]")
    screen.shows("Jo moves on a phase.")
    tap("Undo")
    screen.shows("Taken back: moving Jo on a phase.")
    ida_lays(3)

    # Half an hour has passed, and three more rounds fit.
    screen.shows(re.compile(r"3\d min played · about"))
    tap("Finish by…", "link")
    finish_by = page.locator("input[type=time]")
    finish_by.fill(finish_by.evaluate(_IN_MINUTES, 30 + 35))
    tap("Set the time")
    tap("Play to 4 phases")
    screen.shows("We play 4 phases.")
    let_pass(30)
    tap("Laid: Ida")
    screen.shows("Last round!")
    tap("End the round")
    screen.shows("Ida wins!")
    expect(page.locator(".awards")).to_contain_text("On a roll")

    tap("Menu")
    tap("All games", "link")
    tap("Records", "link")
    expect(page.locator(".standings .wins")).to_have_text(["1*", "0", "0"])
    tap("Back", "link")
    page.get_by_role("checkbox", name="Kim").uncheck()
    tap("Start the game")
    expect(page.locator("#scores .name b")).to_have_text(["Ida", "Jo"])
