"""A real server and Chromium, under a host name that is not a secure context, as phones meet it."""

import atexit
import shutil
import threading
from contextlib import ExitStack, contextmanager
from functools import cache

from playwright.sync_api import sync_playwright

from tests.processes import free_port
from webapp import access, network
from webapp.app import close_app, create_app
from webapp.server import OwnCertificate, make_server, serving_https

SIZES = {"tablet": (1024, 768), "phone": (390, 844)}


class Server:
    """The app's server on loopback, in a thread."""

    def __init__(self, data, models=None):
        self.data, self.models, self.port, self.app = data, models, free_port(), None

    def start(self):
        self.app = create_app(self.data, self.models, "127.0.0.1")
        self.http = make_server(self.app, "127.0.0.1", self.port)
        self.http.expiration_interval = self.http.shutdown_timeout = 0.05  # For a quick stop.
        self._thread = threading.Thread(target=self.http.serve, daemon=True)
        self._thread.start()
        self._also = ExitStack()

    def start_https(self, certificate=None):
        certificate = certificate or OwnCertificate(self.data, "127.0.0.1")
        self.https = self._also.enter_context(serving_https(self.app, 0, self.port, certificate))
        self.https.shutdown_timeout = 0.05
        self.https_port = self.https.bind_addr[1]
        self.secure_url = network.origin(network.local_name(), self.https_port, "https")

    def stop(self):
        if self.app:
            self._also.close()
            self.http.stop()
            self._thread.join(10)
            close_app(self.app)
            self.app = None

    def restart(self):
        self.stop()
        self.start()

    @property
    def store(self):
        return self.app.extensions["store"]

    @property
    def url(self):
        return network.origin(network.local_name(), self.port)

    @property
    def join_url(self):
        return f"{self.url}/join/{access.join_key(self.store)}"

    @property
    def host_url(self):
        return self.url + access.host_path(self.store)


@contextmanager
def running(data, models=None):
    server = Server(data, models)
    server.start()
    try:
        yield server
    finally:
        server.stop()


@cache
def driver():
    """One Playwright for all tests, since its start takes about as long as a browser's."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright


@contextmanager
def chromium(*flags):
    on_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    rules = f"--host-resolver-rules=MAP {network.local_name()} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [rules, "--no-proxy-server", *flags]
    with driver().chromium.launch(executable_path=on_path, args=arguments) as browser:
        yield browser


def double_tap(target):
    """As iOS reports one: two clicks in one place, each with a `detail` of 1."""
    target.scroll_into_view_if_needed()
    target.evaluate("""async (target) => {
        const { x, y, width, height } = target.getBoundingClientRect();
        const at = { clientX: x + width / 2, clientY: y + height / 2 };
        const click = { ...at, detail: 1, bubbles: true, cancelable: true };
        for (const tap of [new MouseEvent("click", click), new MouseEvent("click", click)]) {
            document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(tap);
            await new Promise((resolve) => setTimeout(resolve, 150));
        }
    }""")


def open_device(browser, server, size="tablet", locale="en", dark=False, join=True, host=True):
    """A page with cookies of its own. Its `faults` collects script errors and requests to other hosts."""
    width, height = SIZES.get(size, size)
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": width, "height": height},
        locale=locale,
        color_scheme="dark" if dark else "light",
        has_touch=True,
        reduced_motion="reduce",
    )
    context.set_default_timeout(20_000)
    page = context.new_page()
    page.faults = []
    ours = (server.url, f"https://{network.local_name()}:", "blob:", "data:")
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith(ours) or page.faults.append(request.url))
    page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
    if join:
        page.goto(server.host_url if host else server.join_url)
    return page
