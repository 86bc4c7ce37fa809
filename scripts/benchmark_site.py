"""Measure the site in Chromium, with its file server stopped."""

import statistics
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Frame, Page, Playwright, sync_playwright
from site_visit import hosting, launch, open_app, wait_for_reader

from vision import Reader
from webapp.services.backup.restoration import restore
from webapp.site.builder import build
from webapp.site.parts import default_cache
from webapp.store import open_store

SAMPLE = Path(__file__).parents[1] / "datasets" / "samples" / "hand.jpg"
STARTS, ROUNDS, FILMED_SECONDS = 5, 5, 10

# Playwright's own delays stay out, since the browser takes both times.
NOTE_TIMES = """
    for (const type of ["click", "change"]) {
        addEventListener(type, () => (top.acted = performance.timeOrigin + performance.now()), true);
    }"""
# From the last tap or photo until the page holds such an element, and has been painted.
UNTIL_SHOWN = """(selector) => void (window.shown = new Promise((resolve) => {
    const painted = () => resolve(performance.timeOrigin + performance.now() - top.acted);
    const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(painted));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
}))"""
NOTE_HANDS = """addEventListener("photo:read", ({ detail }) => {
    window.photo = detail.id;
    window.reading = performance.timeOrigin + performance.now() - top.acted;
    top.acted += reading;
}, true)"""
SIX = ("Anna", "Ben", "Clara", "Dirk", "Eva", "Finn")
PAINTED = """new Promise((resolve) => new PerformanceObserver((found) => {
    const [paint] = found.getEntriesByName("first-contentful-paint");
    if (paint) resolve(performance.timeOrigin + paint.startTime);
}).observe({ type: "paint", buffered: true }))"""


@click.command()
@click.option("--hands", type=click.Path(exists=True, path_type=Path), help="A folder of JPEGs of hands.")
def main(hands: Path | None) -> None:
    photos = sorted(hands.glob("*.jpg")) if hands else [SAMPLE]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        print(f"Download: {build(folder / 'site', default_cache(), None, print) / 1e6:.1f} MB")
        camera = _camera(folder / "camera.y4m", SAMPLE)
        tab = launch(playwright, folder / "profile", *camera, permissions=["camera"])
        tab.add_init_script(NOTE_TIMES)
        with hosting(folder / "site") as url:
            page = open_app(tab, url)
            wait_for_reader(tab)
        _new_game(page, url, *SIX)
        _type(page)
        page.goto(f"{url}app/games/1/sheet")  # With two games open, the app would start at their list.
        page.get_by_role("button", name="Delete game").tap()
        _follow(page, "Yes")
        _ask(page, url)
        page.goto(f"{url}app/photos")
        page.get_by_role("button", name="200 MB").tap()  # So that no reading is dropped.
        page.locator("[value='200'][aria-pressed=true]").wait_for()
        _new_game(page, url, *SIX)
        _read(tab, page, photos, folder)
        _film(tab, page)
        tab.context.close()
        _report(
            "Opening to the scoreboard", [_open(playwright, folder / "profile", url) for _ in range(STARTS)]
        )


def _camera(film: Path, photo: Path) -> list[str]:
    """Chromium's flags for a camera that shows this photo."""
    with Image.open(photo) as image:
        frame = cv2.cvtColor(np.asarray(ImageOps.pad(image, (1280, 720))), cv2.COLOR_RGB2YUV_I420)
    film.write_bytes(b"YUV4MPEG2 W1280 H720 F30:1 Ip A1:1 C420jpeg\nFRAME\n" + frame.tobytes())
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]


def _report(name: str, milliseconds: Sequence[float]) -> None:
    median, count = statistics.median(milliseconds), len(milliseconds)
    print(f"{name}: {median:.0f} ms, from {min(milliseconds):.0f} to {max(milliseconds):.0f} in {count} runs")


def _new_game(page: Frame, url: str, *names: str) -> None:
    page.goto(f"{url}app/new")
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    _follow(page, "Start the game")


def _follow(page: Frame, name: str, role: str = "button") -> None:
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).tap()  # type: ignore[arg-type]
    page.wait_for_timeout(500)  # As a player would, which also gets past the guard against double taps.


def _timed(page: Frame, until: str, act: Callable[[], None]) -> float:
    page.wait_for_timeout(400)  # As a player would, which also gets past the guard against double taps.
    page.evaluate(UNTIL_SHOWN, until)
    act()
    return float(page.evaluate("shown"))


def _go_out(page: Frame) -> None:
    page.get_by_role("button", name="Out: Anna").tap()
    page.locator("#row-2[aria-current=true]").wait_for()


def _type(page: Frame) -> None:
    """A key counts as shown once the server has scored it. Its digit is there sooner."""
    keys, saves = [], []
    for number in range(1, ROUNDS + 1):
        _go_out(page)
        for player in range(2, len(SIX) + 1):
            keys.append(_timed(page, f"#row-{player} .outcome .good", page.locator("[data-digit='5']").tap))
            page.locator("[data-next-row]").tap()
        scored = f"main:has(#round-sheet[hidden]) [data-rounds='{number}']"
        saves.append(_timed(page, scored, page.locator("[data-save]").tap))
    _report("A key to its row", keys)
    _report("Save to the board", saves)


def _ask(page: Frame, url: str) -> None:
    """The first question builds the referee's index."""
    for name in ("The first ruling", "The next ruling"):
        page.goto(f"{url}app/rules?q=where+does+the+skip+go")
        print(f"{name}: {page.evaluate(PAINTED) - page.evaluate('performance.timeOrigin'):.0f} ms")


def _read(tab: Page, page: Frame, photos: Sequence[Path], folder: Path) -> None:
    """The readings come back in a backup."""
    _go_out(page)
    page.evaluate(NOTE_HANDS)
    board, readings, rows, ids = page.url, [], [], []
    for photo in photos:
        choose = partial(page.get_by_label("Photo", exact=True).set_input_files, photo)
        rows.append(_timed(page, "#row-2 .held .card", choose))
        readings.append(page.evaluate("reading") + rows[-1])
        ids.append(page.evaluate("photo"))
        page.get_by_role("button", name="Remove", exact=True).tap()
        page.locator("#row-2[data-empty]").wait_for()
    _report("A hand that is read to its row", rows)
    _report("A photo to its row", readings)
    page.goto(f"{board.partition('/games/')[0]}/data")
    with tab.expect_download() as download:
        page.get_by_role("link", name="Download a backup").tap()
    with open_store(folder / "data") as store, download.value.path().open("rb") as backup:
        restore(store, backup)
        there = [Counter(seen.card for seen in one.reading.cards) for one in store.photos.find(ids)]
    reader = Reader()
    here = [Counter(seen.card for seen in reader.read(photo).cards) for photo in photos]
    others = [photo.name for photo, one, other in zip(photos, here, there, strict=True) if one != other]
    print(f"The same cards as natively: {len(photos) - len(others)} of {len(photos)}", *others)
    page.goto(board)


def _film(tab: Page, page: Frame) -> None:
    """The hand stays in view, so every frame has cards."""
    answered: list[str] = []
    tab.on("response", lambda one: answered.append(one.url) if "/viewfinders/" in one.url else None)
    with tab.expect_response("**/viewfinders/**"):
        page.get_by_role("button", name="Scan", exact=True).tap()
    answered.clear()
    page.wait_for_timeout(1000 * FILMED_SECONDS)
    print(f"The live camera: {len(answered) / FILMED_SECONDS:.1f} frames a second")


def _open(playwright: Playwright, profile: Path, url: str) -> float:
    """In a browser that has just been started."""
    tab = launch(playwright, profile)
    tab.wait_for_timeout(1000)
    page = open_app(tab, url)
    page.locator(".total").first.wait_for()
    taken = float(page.evaluate(PAINTED) - tab.evaluate("performance.timeOrigin"))
    tab.context.close()
    return taken


if __name__ == "__main__":
    main()
