"""Plays in Safari's engine."""

from contextlib import contextmanager

from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scripts.site_visit import webkit_driver
from webapp import network

_INSECURE_LOOPBACK = "::ffff:7f00:1"
"""127.0.0.1 in a spelling that WebKit does not take for a secure context. It cannot map a name."""


@contextmanager
def webkit(server, home):
    with webkit_driver(home) as driver:
        yield Window(driver, server and network.origin(_INSECURE_LOOPBACK, server.port))


class Window:
    """Each step waits for its element, and looks again if a page or a refresh has replaced it."""

    def __init__(self, driver, origin):
        self.driver, self._origin = driver, origin
        self.in_frame = False

    def open(self, path):
        self.driver.get(self._origin + path)

    def until(self, condition, about, seconds=60):
        wait = WebDriverWait(
            self.driver, seconds, poll_frequency=0.05, ignored_exceptions=[WebDriverException]
        )
        return wait.until(lambda _: self._is_loaded() and condition(), about)

    def _is_loaded(self):
        if self.in_frame:  # It comes late, and anew after a reload.
            self.driver.switch_to.default_content()
            if not self.all("body.running"):
                return False
            self.driver.switch_to.frame(self.all("#app")[0])
        return self.script("document.readyState") == "complete"

    def script(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def _act(self, action, selector, text=""):
        def attempt():
            found = next((one for one in self.all(selector) if text in one.text), None)
            return found and (action(found) or True)

        self.until(attempt, f"{selector} {text}")

    def tap(self, text="", on="main :is(a, button)"):
        self._act(lambda target: target.click(), on, text)

    def type(self, text, into):
        self._act(lambda field: field.send_keys(text), into)

    def shows(self, text, within="body"):
        self._act(lambda _: None, within, text)

    def has(self, selector, *texts):
        self.until(lambda: [one.text for one in self.all(selector)] == list(texts), f"{selector} {texts}")
