"""Measure the site in Chromium and in WebKit, with its file server stopped."""

import io
import statistics
import tempfile
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import click
from playwright.sync_api import Playwright, sync_playwright
from selenium.common import WebDriverException
from selenium.webdriver import WebKitGTK
from selenium.webdriver.support.wait import WebDriverWait
from site_visit import hosting, launch, open_app, webkit_driver

from vision import Reader
from webapp.services.backups import restore
from webapp.site.builder import build
from webapp.site.parts import default_cache
from webapp.store import open_store

SAMPLE = Path(__file__).parents[1] / "datasets" / "samples" / "hand.jpg"
STEPS = f"(() => {{ {Path(__file__).with_suffix('.js').read_text(encoding='utf-8')} }})()"
STARTS, ROUNDS, FILMED_SECONDS, WARM_UP_SECONDS = 3, 3, 6, 2


class Engine(Protocol):
    def open(self, url: str) -> None: ...
    def run(self, step: str, argument: object = None) -> Any: ...


class Chromium:
    """Each opening is in a browser that has just been started."""

    def __init__(self, playwright: Playwright, profile: Path) -> None:
        self._playwright, self._profile = playwright, profile
        self.tab = launch(playwright, profile)

    def open(self, url: str) -> None:
        if self.tab.url == url:
            self.tab.context.close()
            self.tab = launch(self._playwright, self._profile)
            self.tab.wait_for_timeout(1000)
        open_app(self.tab, url)

    def run(self, step: str, argument: object = None) -> Any:
        return self.tab.evaluate(f"(argument) => {STEPS}.{step}(argument)", argument)


class WebKit:
    """Under a driver it keeps nothing once it is closed, so it stays open."""

    def __init__(self, driver: WebKitGTK) -> None:
        self._driver = driver
        driver.set_script_timeout(120)

    def open(self, url: str) -> None:
        self._driver.get("about:blank")
        self._driver.get(url)
        wait = WebDriverWait(self._driver, 120, ignored_exceptions=[WebDriverException])
        wait.until(lambda driver: driver.find_elements("css selector", "body.running"))

    def run(self, step: str, argument: object = None) -> Any:
        return self._driver.execute_script(f"return {STEPS}.{step}(arguments[0])", argument)


@contextmanager
def _started(name: str, home: Path) -> Iterator[Engine]:
    if name == "WebKit":
        with webkit_driver(home) as driver:
            yield WebKit(driver)
    else:
        with sync_playwright() as playwright:
            engine = Chromium(playwright, home / "profile")
            yield engine
            engine.tab.context.close()


@click.command()
@click.option("--hands", type=click.Path(exists=True, path_type=Path), help="A folder of JPEGs of hands.")
@click.option("--most", default=20, show_default=True, help="How many of those to read, evenly spread.")
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="A site that is built already.")
@click.option("--engine", "names", type=click.Choice(["Chromium", "WebKit"]), multiple=True)
def main(hands: Path | None, most: int, site: Path | None, names: Sequence[str]) -> None:
    photos = sorted(hands.glob("*.jpg")) if hands else [SAMPLE] * 5
    photos = photos[:: max(1, len(photos) // most)][:most]
    with tempfile.TemporaryDirectory() as scratch:
        folder, medians = Path(scratch), {}
        if not site:
            site = folder / "site"
            print(f"Download: {build(site, default_cache(), None, print) / 1e6:.1f} MB")
        for name in names or ("Chromium", "WebKit"):
            print(name)
            with _started(name, folder) as engine:
                medians[name] = _measure(engine, site.resolve(), photos, folder / name)
    if len(medians) == 2:
        print(f"A photo takes WebKit {medians['WebKit'] / medians['Chromium']:.2f} times Chromium's time")


def _measure(engine: Engine, site: Path, photos: Sequence[Path], data: Path) -> float:
    """Returns the time of a photo."""
    with hosting(site) as url:
        engine.open(url)
        engine.run("opening", WARM_UP_SECONDS)
    engine.run("newGame")
    print("  The first ruling: {:.0f} ms, and the next: {:.0f} ms".format(*engine.run("rulings")))
    keys, saves = engine.run("typing", ROUNDS)
    _report("A key to its row", keys)
    _report("Save to the board", saves)
    ids, wholes, rows = zip(*(engine.run("photo", _text(photo)) for photo in photos), strict=True)
    _report("A hand that is read to its row", rows)
    _report("A photo to its row", wholes)
    print(f"  The live camera: {engine.run('film', [_text(SAMPLE), FILMED_SECONDS]):.1f} frames a second")
    _compare(photos, ids, b64decode(engine.run("backup")), data)
    openings = []
    for _ in range(STARTS):
        engine.open(url)
        openings.append(engine.run("opening", 0))
    stills, running = zip(*openings, strict=True)
    if None in stills:
        print("  The last scoreboard was not seen before the app ran")
    else:
        _report("Opening to the last scoreboard", stills)
    _report(f"Opening to taking taps, with {len(photos)} photos stored", running)
    return float(statistics.median(wholes))


def _text(photo: Path) -> str:
    return b64encode(photo.read_bytes()).decode()


def _report(name: str, times: Sequence[float]) -> None:
    spread = f"from {min(times):.0f} to {max(times):.0f} in {len(times)} runs"
    print(f"  {name}: {statistics.median(times):.0f} ms, {spread}")


def _compare(photos: Sequence[Path], ids: Sequence[str], backup: bytes, data: Path) -> None:
    with open_store(data) as store:
        restore(store, io.BytesIO(backup))
        there = [Counter(seen.card for seen in one.reading.cards) for one in store.photos.find(ids)]
    reader = Reader()
    here = [Counter(seen.card for seen in reader.read(photo).cards) for photo in photos]
    others = [photo.name for photo, one, other in zip(photos, here, there, strict=True) if one != other]
    print(f"  The same cards as natively: {len(photos) - len(others)} of {len(photos)}", *others)


if __name__ == "__main__":
    main()
