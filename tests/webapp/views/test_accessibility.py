"""axe-core finds nothing serious on any screen, in either theme."""

import hashlib
import shutil
import subprocess
import tarfile
import time

import pytest

from tests.clients import joined_client
from tests.webapp.views.numstop import tables as num_stop
from tests.webapp.views.tenphase.drafting import confirm
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.screens import Screen
from tests.webapp.views.tenphase.staged import cluster, seen, stage

pytestmark = [pytest.mark.browser, pytest.mark.slow]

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


def findings(page):
    """Only colours differ in the dark."""
    found = []
    for theme, rules in (("light", {}), ("dark", BY_COLOUR)):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {fault}" for fault in page.evaluate(SERIOUS, rules)]
    return found


def screens(server):
    """Pairs of a path and the dialogs to open there."""
    client = joined_client(server.app)
    cards = num_stop.Table(client, server.store, ["Ana", "Ben"], turn="card").play("Ana red3")
    totals = num_stop.Table(client, server.store, ["Ana", "Ben"], entry="totals").play("Ana =12")
    stopped = num_stop.Table(client, server.store, ["Ana", "Ben"], entry="totals").play("Ana =12")
    stopped.send("settings", do="stop")
    over = Table(client, "Anna", "Ben", edition="dix-marches", phases=1, stake=10)
    over.play(Anna="out", Ben=200)
    fresh = Table(client, "Anna", "Ben", edition="masters-2001")
    master = Table(client, "Anna", "Ben", edition="ravensburger-master", handicap=["", "ahead:2"])
    table = Table(client, "Anna", "Ben", "Clara", "Dirk", phases=3, handicap=["list:ready-made/children"])
    table.play(Anna="out", Clara=200, Dirk=10)
    confirm(table, "Ben", stage(table, cluster("R1")))
    table.play(Ben="out", Anna=200, Clara=5, Dirk=5)
    client.send(f"/_{table.hand_url('Ben')}/laid", laid=1)
    ending = Table(client, "Anna", "Ben", "Clara")
    ending.play(Anna="out", Ben=5)
    easy = Table(client, "Anna", "Ben", table="Family", no_points=1, ordinary_cards=1)
    client.send(f"/_{easy.url}/changes", phases=4, **{"from": 1})
    client.send(f"/_{easy.hand_url('Ben')}/laid", laid=1)
    client.send(f"/_{easy.url}/finish-by", at=time.strftime("%H:%M"))
    anna = table.player("Anna")
    return {
        f"{table.url}/board": ("menu", "settings", "who", "needs-2-set3+run4"),
        f"{over.url}/board": ("picture",),
        f"/check?game={master.id}&player={anna}&hand=1&cards=7+7+1+1+W1-6+KEEP": ("picker",),
    } | dict.fromkeys(
        (
            *("/home", "/new", "/phase-lists", "/history", "/players", f"/players/{anna}", "/nowhere"),
            *("/bin", "/box", "/cheat-sheet", "/data", "/help", "/host", "/invite", "/lessons", "/photos"),
            *("/final-scores", "/import"),
            *("/live-camera", "/num-stop/new", "/rules", "/check", "/join/out-of-date"),
            *(f"{fresh.url}/board", f"{fresh.hand_url('Ben')}/phase", f"{ending.url}/board"),
            f"{master.url}/board",
            *(f"{easy.url}/{page}" for page in ("board", "changes", "rounds/1")),
            f"/how-to-play?game={easy.id}",
            *(f"{table.url}/{page}" for page in ("players", f"players/{anna}", "sheet")),
            f"/check/add?game={table.id}&cards=5+W+W&add=9&out=1",
            f"/rules?game={table.id}&q=can+I+put+a+9+after+5+6+7+8",
            f"/check?game={table.id}&player={anna}&cards=7+7+7+1+2+3+5",
            *(f"/rules?game={table.id}&q=where+does+the+skip+go", f"/rules/skip-placement?game={table.id}"),
            *(cards.url, totals.url, stopped.url, f"{cards.url}/settings", f"{cards.url}/history"),
            f"/_{totals.url}/turns/0",
        ),
        (),
    )


def test_no_screen_has_a_serious_fault(server, device, axe):
    server.start_https()
    paths, page, found = screens(server), device(), {}
    for path, dialogs in paths.items():
        page.goto(path)
        page.evaluate(axe)
        page.evaluate("document.querySelectorAll('details').forEach((one) => { one.open = true; })")
        found[path] = findings(page)
        for dialog in dialogs:
            page.evaluate(f"document.getElementById('{dialog}').showModal()")
            found[f"{path} #{dialog}"] = findings(page)
            page.keyboard.press("Escape")
    table, tablet = Table(joined_client(server.app), "Anna", "Ben", "Clara"), Screen(page)
    page.goto(f"{table.url}/board")
    page.evaluate(axe)
    tablet.out("Anna")
    tablet.receives(stage(table, (seen("R1", maybe=["R11"]),)))
    tablet.tap("Ben", within=tablet.row("Ben"))
    tablet.shows("Empty the row")
    for label in ("Type", "Scan", "Table photo"):
        tablet.tap(label)
        found[f"the round sheet: {label}"] = findings(page)
    assert {path: faults for path, faults in found.items() if faults} == {}
