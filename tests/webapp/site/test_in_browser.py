"""The site from a plain file server, which is then stopped. A start is slow, so the stories are long."""

import gzip
import io
import json
import re
import sys
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.site_visit import app_in, hosting, wait_for_reader
from tests.pictures import picture_of
from tests.processes import free_port
from tests.webapp.filling import add_everything, add_game
from tests.webapp.site.pages import pages_of
from tests.webapp.site.tablet import Tablet
from tests.webapp.views.tenphase.evening import play_an_evening
from tests.webapp.views.tenphase.filming import Camera, hold_up, scan_a_round_of_mishaps
from webapp.services.backups import pack, restore
from webapp.site import bundles
from webapp.site.builder import RELEASE, write_release

pytestmark = [pytest.mark.browser, pytest.mark.timeout(600)]

SAMPLES = Path(__file__).parents[3] / "datasets" / "samples"
LICENCES = {
    "Phase 10 Companion": "GNU AFFERO",
    "Pyodide": "Mozilla Public License",
    "onnxruntime": "MIT License",
    "numpy": "NumPy Developers",
    "werkzeug": "Pallets",
}
VOICE = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
    speechSynthesis.speak = (one) => { said.push(one.text); one.onstart(); };"""
ENTER_UNTIL_KILLED = """async (url) => {
    const page = await (await fetch(url.replace("/_/", "/"))).text();
    const claims = page.match(/data-claims="(.*?)"/)[1];
    for (let turn = 0; ; turn++) {
        const key = crypto.randomUUID();
        const body = new URLSearchParams({ key, claims, do: "give-turn", player: 1 + (turn % 2) });
        if ((await fetch(url, { method: "POST", body })).ok) console.log(`saved ${key}`);
    }
}"""
OUT_OF_MEMORY = """window.Worker = class extends Worker {
    constructor(url, options) {
        const code = `WebAssembly.instantiateStreaming = async () => { throw RangeError("Out of memory"); };
            const first = new Promise((resolve) => (onmessage = resolve));
            await import("${new URL(url, location)}");
            onmessage(await first);`;
        const blob = new Blob([code], { type: "text/javascript" });
        super(url === "python.js" ? URL.createObjectURL(blob) : url, options);
    }
}"""
BAD_STARTS = {
    "delete window.DecompressionStream": ("zu alt", "no DecompressionStream"),
    "caches.keys = () => Promise.reject(new DOMException('denied', 'SecurityError'))": (
        "nichts speichern",
        "denied",
    ),
    "Object.defineProperty(navigator.serviceWorker, 'controller', {})": (
        "nichts speichern",
        "after a reload",
    ),
    "sessionStorage.setItem(`phase10-crashes ${location.pathname} Python`, 2)": (
        "abgestürzt",
        "closed twice",
    ),
    OUT_OF_MEMORY: ("Arbeitsspeicher", "Out of memory"),
}
NEXT_MIGRATION = b"""

@migrations()
def from_the_next_release(db):
    db.execute("UPDATE players SET name = upper(name)")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_holiday_with_no_network_and_a_browser_that_is_killed(launch, site, store):
    with hosting(site) as url:
        tablet = Tablet(launch(), url)
        wait_for_reader(tablet.tab)
    expect(tablet.page.locator(".qr")).to_have_count(0)
    tablet.shows("does not promise to keep your games")
    tablet.new_game("Phase 10", "Anna", "Ben")
    tablet.out("Anna")
    tablet.asks_for("Ben")
    tablet.choose("Photo", b"a shopping list")
    tablet.shows("not a picture")
    tablet.tap("OK")
    tablet.choose("Photo", picture_of("R7 R7 W"))
    tablet.touch(tablet.page.locator(".held [data-card=R7]").first)
    tablet.touch(tablet.page.locator("#picker .faces [data-card=R12]"))
    tablet.has_points(0, 40)
    tablet.tap("Save round")
    tablet.has_totals(0, 40)
    tablet.tap("Ask the rules", "link")
    tablet.page.get_by_role("searchbox").fill("where does the skip go")
    expect(tablet.page.locator(".best .answer")).to_contain_text("discard pile")
    tablet.page.get_by_role("searchbox").fill("can I put a 9 after 5 6 7 8")
    tablet.shows("Yes: 9 follows 8")
    tablet.menu("All games")
    tablet.new_game("Num Stop", "Anna", "Ben")
    tablet.settings("Deutsch", "button")
    assert tablet.faults == []

    saved, chance = [], Random(15)
    for _ in range(3):
        tablet.tab.on("console", lambda line: saved.extend(line.text.split("saved ")[1:]))
        with tablet.tab.expect_console_message(lambda line: line.text.startswith("saved")):
            tablet.page.evaluate(
                f"(url) => void ({ENTER_UNTIL_KILLED})(url)", f"{url}app/_/num-stop/2/settings"
            )
        tablet.tab.wait_for_timeout(chance.uniform(0, 400))
        tablet.kill()
        tablet = Tablet(launch(), url)

    tablet.settings("English", "button", menu="Menü")
    tablet.settings("Backup and import")
    restore(store, tablet.download("Download a backup"))
    assert len(saved) >= 3
    assert set(saved) <= {key for (key,) in store.db.execute("SELECT key FROM entries")}
    assert [player.total for player in store.games.get(1).game.players] == [0, 40]
    assert store.photos.path(*store.photos.confirmed()).read_bytes().startswith(b"\xff\xd8")
    assert [str(lesson.card) for lesson in store.lessons.all().values()] == ["R12"]

    # A kill may lose localStorage's last changes, and so bring back the first game's filled-in form.
    tablet.page.evaluate(
        "for (const key in localStorage) key.includes('draft:') && localStorage.removeItem(key)"
    )
    tablet.menu("All games")
    skip = "(minutes) => { const { now } = Date; Date.now = () => now() + minutes * 60_000; }"
    play_an_evening(tablet, lambda minutes: tablet.worker("python").evaluate(skip, minutes))

    add_game(store, "tie-replayed.csv", phases=2)
    tablet.settings("Backup and import")
    tablet.choose("Backup to add", b"".join(pack(store)))
    tablet.tap("Add games")
    tablet.shows("1 game was added")
    assert tablet.faults == []


def test_every_page_works_with_a_computers_backup_and_so_do_the_camera_lessons_and_imports(
    launch, site, tmp_path, app, client, store
):
    camera = Camera(tmp_path / "camera.y4m")
    with hosting(site) as url:
        tablet = Tablet(launch(*camera.flags, permissions=["camera"]), url)
        wait_for_reader(tablet.tab)
    assert tablet.tab.evaluate("crossOriginIsolated"), "only WebKit should do without shared memory"
    tablet.new_game("Phase 10", "Anna", "Ben", "Clara", "Dan", "Eva")
    scan_a_round_of_mishaps(tablet, camera)

    tablet.taps = 0
    tablet.out("Eva")
    for name, cards in (("Anna", "W B9"), ("Ben", "R7"), ("Clara", "Y11"), ("Dan", "G4 B8")):
        tablet.asks_for(name)
        hold_up(tablet, camera, cards)
    tablet.has_points(30, 5, 10, 10, 0)
    tablet.tap("Save round")
    tablet.shows("wins!")
    assert tablet.taps == 2

    camera.show("")
    tablet.in_menu("Fix a round")
    tablet.tap("Table photo")
    tablet.choose("Table from the gallery", picture_of("W B9 S / B10 B2"))
    expect(tablet.page.locator("polygon[aria-label*='blue 10']")).to_be_visible()
    tablet.tap("Type")
    tablet.tap("Ben", within=tablet.row("Ben"))
    tablet.choose("Photo", (SAMPLES / "strange-1.jpg").read_bytes())
    tablet.tap("Wild", within=tablet.page.locator(".question").first)
    expect(tablet.row("Ben").locator(".held [data-card=W]")).to_have_count(1)
    tablet.tap("Clara", within=tablet.row("Clara"))
    tablet.choose("Photo", (SAMPLES / "strange-2.jpg").read_bytes())
    expect(tablet.row("Clara").locator(".held [data-card=W]")).to_have_count(1)

    camera.show("")
    tablet.settings("Does it work here?")
    tablet.tap("Start the test")
    for question in ("Did you hear", "phase10-test.txt"):
        tablet.shows(question)
        tablet.tap("Yes")
    worked = "sound: works.*file: works.*camera: works.*storage: works.*reader: works"
    expect(tablet.page.get_by_label("For a bug report")).to_have_value(re.compile(worked, re.S))

    tablet.page.goto(f"{url}app/check?phase=1&hand=1")
    tablet.tap("Scan")
    tablet.shows("Hold the cards up to the camera")
    camera.show("R7 R7 B9 G9 Y9 B1")
    tablet.shows("You need one more card: a 7 or a wild.")

    add_everything(client, store)
    tablet.settings("Backup and import")
    tablet.choose("Backup file", b"".join(pack(store)))
    tablet.page.get_by_label("Replace all games").check()
    tablet.tap("Restore")
    tablet.shows("The backup is restored")
    tablet.settings("Backup and import")
    replaced = tablet.download("Download the copy")
    assert len([name for name in zipfile.ZipFile(replaced).namelist() if name.endswith(".jpg")]) >= 14

    for path in pages_of(app, num_stop=2, ten_phase=3):
        tablet.page.goto(f"{url}app{path}")
        expect(tablet.page.locator("body[data-loaded]")).to_be_attached()
    tablet.page.goto(f"{url}app/games/3/sheet")
    assert b"Clara" in tablet.download("Export as CSV").read()
    tablet.tap("Delete game")
    tablet.tap("Yes")
    tablet.shows("The game is in the bin")
    tablet.tap("Bin", "link")
    tablet.tap("Bring back")
    tablet.page.wait_for_url("**/games/3/board")
    tablet.settings("Backup and import")
    tablet.tap("Import a score sheet", "link")
    tablet.choose("Score sheet", workbook(["Round", "Uma", "Vic"], [1, 0, 15], [2, 20, 0]))
    tablet.tap("Import")
    tablet.shows("The sheet is imported.")
    tablet.settings("Backup and import")
    tablet.tap("Import a score sheet", "link")
    tablet.choose("Score sheet", "Round;Zoë;Jürgen\n1;0;15\n".encode("cp1252"))
    tablet.page.get_by_label("Played on").fill("2020-02-02")
    tablet.shows("Feb 2, 2020")
    tablet.tap("Import")
    tablet.page.wait_for_url("**/sheet")
    tablet.shows("Jürgen")
    assert tablet.faults == []


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def publish_the_next_release(site):
    """With another style, and a migration. That is given as source, which spares compiling the app again."""
    files = {
        one["name"]: gzip.decompress((site / "files" / f"{one['sha256']}.bin").read_bytes())
        for one in json.loads((site / RELEASE).read_bytes())["files"]
    }
    files["app/_/static/base.css"] += b"h1 { cursor: help; }"
    with zipfile.ZipFile(io.BytesIO(files["python/app.zip"])) as packed:
        app = {name: packed.read(name) for name in packed.namelist()}
    migrations = "webapp/store/migrations.py"
    app[migrations] = bundles.own_files()[migrations] + NEXT_MIGRATION
    write_release(site, files | {"python/app.zip": bundles.zipped(app)})


def test_a_second_tab_and_an_update_keep_a_game(launch, site):
    port = free_port()
    with hosting(site, port) as url:
        first = Tablet(launch(), url)
        first.new_game("Phase 10", "Anna", "Ben")
        first.out("Anna")
        first.total("Ben", 35, "Save round")
        first.has_totals(0, 35)
        wait_for_reader(first.tab)

    publish_the_next_release(site)
    with hosting(site, port):
        first.tab.context.add_init_script(VOICE)
        tablet = Tablet(first.tab.context.new_page(), url)
        expect(first.tab.get_by_role("status")).to_contain_text("open in another tab")
        expect(tablet.page.locator("html.has-update")).to_be_attached()
    expect(tablet.page.get_by_text("Update now")).to_have_count(0)

    tablet.tap("Back", "link")
    with tablet.tab.expect_navigation():
        tablet.tap("Update now")
    tablet.page = app_in(tablet.tab)
    expect(tablet.page.locator("h1")).to_have_css("cursor", "help")
    expect(tablet.page.locator("#game-1 .seated")).to_have_text(re.compile(r"ANNA\s*BEN"))
    tablet.tab.evaluate("history.back()")
    tablet.has_totals(0, 35)
    tablet.in_settings("Read aloud", "button")
    tablet.tap("Close")
    tablet.out("ANNA")
    tablet.asks_for("BEN")
    tablet.choose("Photo", picture_of("R7 R7 W"))
    tablet.tap("Save round")
    tablet.shows("ANNA wins!")
    tablet.shows("1 finished game is in no backup yet")
    tablet.page.wait_for_load_state()
    assert tablet.page.evaluate("said")[-1].startswith("ANNA wins!")
    tablet.tap("A picture to keep")
    assert Image.open(tablet.download("Save")).format == "PNG"
    assert tablet.faults == []


def test_a_start_that_fails_names_its_cause_in_the_users_language(launch, site):
    with hosting(site) as url:
        context = launch(locale="de").context
        for stand_in, (message, cause) in BAD_STARTS.items():
            tab = context.new_page()
            tab.add_init_script(stand_in)
            tab.goto(url, wait_until="commit")
            expect(tab.get_by_role("status")).to_contain_text(message)
            expect(tab.get_by_label("Für einen Fehlerbericht")).to_have_value(
                re.compile(f"{cause}.*Mozilla", re.S)
            )
        tab.goto(f"{url}licences.html")
        for part, licence in LICENCES.items():
            expect(tab.locator("details", has=tab.locator("summary", has_text=part))).to_contain_text(licence)
    assert "vision/reader.py" in zipfile.ZipFile(site / "source.zip").namelist()
