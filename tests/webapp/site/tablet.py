"""The site in Chromium, played by what a player sees."""

import io
import os
import signal
from contextlib import suppress

from playwright.sync_api import Error

from scripts.site_visit import app_in, open_app
from tests.webapp.views.tenphase.screens import Screen


class Tablet(Screen):
    """Its `page` is the frame that shows the app, and `tab` the page around that."""

    def __init__(self, tab, url):
        self.tab, self.url = tab, url
        self.faults = []
        tab.on("pageerror", lambda error: self.faults.append(str(error)))
        tab.on("request", lambda sent: sent.url.startswith((url, "blob:")) or self.faults.append(sent.url))
        tab.on("response", lambda answer: answer.status in (404, 500) and self.faults.append(answer.url))
        super().__init__(open_app(tab, url))

    @property
    def loaded(self):
        """A page shows a moment before its scripts have run."""
        return self.page.locator("body[data-loaded]")

    def tap(self, name, role="button", within=None):
        super().tap(name, role, within or self.loaded)

    def menu(self, name, role="link", menu="Menu"):
        self.tap(menu)
        with self.page.expect_navigation():
            self.tap(name, role, within=self.page.locator("#menu"))

    def settings(self, name, role="link", menu="Menu"):
        self.tap(menu)
        self.touch(self.loaded.locator("[data-open=settings]"))
        with self.page.expect_navigation():
            self.tap(name, role, within=self.page.locator("#settings"))

    def new_game(self, game, *names):
        if game != "Phase 10":
            self.touch(self.loaded.get_by_text("Other games"))
        self.tap(f"New game of {game}", "link")
        for seat, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {seat}", exact=True).fill(name)
        if game == "Phase 10":
            self.page.get_by_text("Variants and house rules").press("Enter")
            self.page.get_by_label("Number of phases").select_option("2")
        self.tap("Start the game")
        self.shows("Round 1")

    def choose(self, label, content):
        file = {"name": "file", "mimeType": "application/octet-stream", "buffer": content}
        self.loaded.get_by_label(label, exact=True).set_input_files(file)

    def download(self, name, is_saved="Yes"):
        """Of a backup the page asks whether it was saved."""
        with self.tab.expect_download() as download:
            self.tap(name, "link")
        if name == "Download a backup":
            self.tap(is_saved, within=self.page.locator("#ask"))
        return io.BytesIO(download.value.path().read_bytes())

    def worker(self, name):
        return next(worker for worker in self.tab.workers if worker.url.endswith(f"/{name}.js"))

    def reload(self):
        self.tab.reload(wait_until="commit")
        self.page = app_in(self.tab)

    def kill(self):
        """As a flat battery would, with no chance to tidy up."""
        session = self.tab.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        with suppress(Error):
            self.tab.context.close()
