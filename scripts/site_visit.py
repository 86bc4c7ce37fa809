"""A plain file server, a Chromium that keeps its profile, and WebKit: for the tests and a benchmark."""

import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Frame, Page, Playwright
from selenium import webdriver

_WEBKIT_DRIVER = "WebKitWebDriver"


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(folder: Path, port: int = 0) -> Iterator[str]:
    """Gives the site's address, in which the folder's name is a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


def launch(playwright: Playwright, profile: Path, *flags: str, **options: Any) -> Page:
    on_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=on_path,
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", *flags],
        **{"viewport": {"width": 1024, "height": 768}, "has_touch": True, "locale": "en", **options},
    )
    context.set_default_timeout(120_000)
    return context.pages[0]


def open_app(page: Page, url: str) -> Frame:
    page.goto(url, wait_until="commit")
    return app_in(page)


def app_in(page: Page) -> Frame:
    page.frame_locator("[name=app]").locator("body[data-loaded]").wait_for()
    return next(frame for frame in page.main_frame.child_frames if frame.name == "app")


def wait_for_reader(page: Page) -> None:
    page.frame_locator("[name=app]").locator("html[data-reader=ready]").wait_for()


@contextmanager
def webkit_driver(home: Path) -> Iterator[webdriver.WebKitGTK]:
    """Safari's engine, as WebKitGTK on a virtual screen."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            assert screen.stdout
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(home),
                "PATH": os.environ["PATH"],
                "LANG": "C.UTF-8",
                "LANGUAGE": "en",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            # Given the driver's path, Selenium does not start its manager, which downloads and reports.
            path = shutil.which(_WEBKIT_DRIVER) or _WEBKIT_DRIVER
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=settings)) as driver:
                yield driver
        finally:
            screen.terminate()
