"""On every screen axe-core finds nothing serious, and all fits a small phone in German."""

import hashlib
import shutil
import subprocess
import tarfile

import pytest
from flask import request

from tests.browsing import SIZES
from tests.webapp.views.tour import tour

pytestmark = [pytest.mark.browser, pytest.mark.slow]

ONLY_REDIRECT = {"home.start", "home.game", "camera.arrive"}
MISFITS = """() => {
    const found = new Set();
    const note = (fault, box) => found.add(`${fault}: ${box.outerHTML.slice(0, 120)}`);
    const clips = (box) => box && (getComputedStyle(box).overflowX !== "visible" || clips(box.parentElement));
    for (const box of (document.querySelector("dialog[open]") ?? document.body).querySelectorAll("*")) {
        const { x, right, bottom, width, height } = box.getBoundingClientRect();
        if (width <= 1 || height <= 1 || !box.checkVisibility()) continue;
        const style = getComputedStyle(box);
        const size = parseFloat(style.fontSize) * (box.getScreenCTM?.().a ?? 1);
        const hasText = [...box.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        if (hasText && size > 0 && size < 11.95) note("small text", box);
        const isTarget = box.matches("a, button, select, summary, label:has(input)");
        const isLow = Math.min(width, height) < 47.5;
        if (isTarget && isLow && style.pointerEvents !== "none") note("small target", box);
        if ((x < 0 || right > innerWidth + 0.5) && !clips(box.parentElement)) note("outside", box);
        const cuts = hasText && style.overflowX === "hidden" && !/w{9}/.test(box.textContent);
        if ((cuts || box.matches(".button")) && box.scrollWidth > box.clientWidth + 1) note("cut off", box);
        const isKey = box.matches("#round-sheet :is([data-digit], [data-erase], [data-key])");
        const onTop = isKey ? document.elementFromPoint(x + width / 2, bottom - 3) : box;
        if (!box.contains(onTop)) note("covered", box);
    }
    const isWider = document.documentElement.scrollWidth > innerWidth;
    return [...found].slice(0, 6).concat(isWider ? ["the page scrolls sideways"] : []);
}"""
"""Only the longest names may end in an ellipsis."""

AXE_VERSION, AXE_SHA256 = "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
SERIOUS = """async (rules) => (await axe.run({ ...rules, resultTypes: ["violations"], preload: false }))
    .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
BY_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}


@pytest.fixture
def axe(cache):
    """Fetched once, into pytest's cache."""
    package = cache.mkdir("axe") / f"axe-core-{AXE_VERSION}.tgz"
    if not package.exists():
        npm = shutil.which("npm") or pytest.fail("axe-core comes from npm, which is not installed")
        subprocess.run([npm, "pack", "--silent", f"axe-core@{AXE_VERSION}"], cwd=package.parent, check=True)
    assert hashlib.sha256(package.read_bytes()).hexdigest() == AXE_SHA256, f"delete {package}"
    with tarfile.open(package) as files:
        return files.extractfile("package/axe.min.js").read().decode()


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


@pytest.mark.timeout(900)
def test_every_screen_is_accessible_and_fits(server, device, axe):
    visited, found = set(), []
    server.app.before_request(lambda: visited.add(request.endpoint))
    page = device(locale="de")
    for name in tour(server, page):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(axe)
        faults = page.evaluate(MISFITS) + page.evaluate(SERIOUS, {})
        page.emulate_media(color_scheme="dark")
        resize(page, (360, 640))
        faults += [f"dark phone: {one}" for one in page.evaluate(MISFITS) + page.evaluate(SERIOUS, BY_COLOUR)]
        page.emulate_media(color_scheme="light")
        resize(page, SIZES["tablet"])
        found += [f"{name}: {fault}" for fault in faults]
    assert not found, "\n".join(found)
    routes = server.app.url_map.iter_rules()
    pages = {one.endpoint for one in routes if "GET" in one.methods and not one.rule.startswith("/_/")}
    assert pages - visited <= ONLY_REDIRECT
