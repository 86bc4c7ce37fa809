"""Plays in the browser, by what a player sees, and counts the taps."""

from playwright.sync_api import expect


class Screen:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, name, role="button", within=None):
        self.touch((within or self.page).get_by_role(role, name=name, exact=True))

    def touch(self, target):
        target.tap()
        self.taps += 1

    def in_menu(self, name, role="link"):
        self.tap("Menu")
        self.tap(name, role)

    def in_settings(self, name, role="link"):
        self.in_menu("Settings", "button")
        self.tap(name, role)

    def start(self, *names, edition="Mattel 2018", phases=None, options=()):
        self.page.goto("/new")
        for seat, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {seat}", exact=True).fill(name)
        if not self.page.get_by_label(edition).is_visible():
            self.page.locator("#editions summary").tap()
        for label in (edition, *options):
            self.page.get_by_label(label).check()
        if phases:
            self.page.get_by_text("Variants and house rules").tap()
            self.page.get_by_label("Number of phases").select_option(str(phases))
        self.page.get_by_role("button", name="Start the game").tap()
        self.shows("Round 1")

    def out(self, name):
        self.tap(f"Out: {name}")
        expect(self.page.get_by_role("button", name=f"Out: {name}")).to_be_hidden()

    def row(self, name):
        return self.page.locator("#sheet-rows").get_by_role("region", name=name, exact=True)

    def asks_for(self, name):
        expect(self.page.locator("#sheet-prompt b")).to_have_text(name)
        expect(self.page.locator("#round-sheet")).to_be_visible()

    def total(self, name, points, then=None):
        self.asks_for(name)
        for digit in str(points):
            self.tap(digit, within=self.page.locator(".digits"))
        if then:
            self.tap(then)

    def has_points(self, *points):
        """On the round sheet, in seat order."""
        expect(self.page.locator("#sheet-rows .points")).to_have_text(list(map(str, points)))

    def photograph(self, label, picture):
        """One tap of ours; the camera's own are not counted."""
        with self.page.expect_file_chooser() as chooser:
            self.touch(
                self.page.locator("label", has=self.page.get_by_label(label, exact=True))
                .or_(self.page.locator("label", has_text=label))
                .locator("visible=true")
            )
        chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": picture})

    def receives(self, photo):
        """A staged photo, as if it had just been taken on the round sheet."""
        self.page.locator("#round-sheet").wait_for()
        event = "(detail) => document.dispatchEvent(new CustomEvent('photo:read', { detail }))"
        self.page.evaluate(event, {"id": photo, "kind": "hand", "next": ""})

    def shows(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def has_totals(self, *totals):
        """In seat order."""
        expect(self.page.locator("#board")).to_be_visible()
        expect(self.page.locator(".total b")).to_have_count(len(totals))
        for seat, total in enumerate(totals):
            expect(self.page.locator(f"[data-seat='{seat}'] .total b")).to_have_text(str(total))
