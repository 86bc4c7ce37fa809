"""The site in Safari's engine, and in Chromium with stand-ins for what only an iPad does."""

import base64
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scripts.site_visit import hosting, wait_for_reader
from tests.pictures import encoded, image_of, picture_of
from tests.webapp.filling import add_game
from tests.webapp.site.tablet import Tablet
from tests.webkit import webkit
from webapp.services.backups import pack
from webapp.site import bundles, parts

pytestmark = [pytest.mark.browser, pytest.mark.timeout(600)]

HOME_SCREEN = """
    const facts = { standalone: true, maxTouchPoints: 5, vendor: "Apple Computer, Inc." };
    for (const [name, value] of Object.entries(facts)) Object.defineProperty(navigator, name, { value });
    navigator.share = async ({ files: [file] }) => {
        const refusal = top.refusals?.shift();
        if (refusal) throw new DOMException("", refusal);
        top.shared = new Uint8Array(await file.arrayBuffer()).toBase64();
    };"""
IOS = """
    HTMLAnchorElement.prototype.click = () => {};
    window.print = () => window === top && (top.printed = true);

    const picked = new WeakSet();
    const posted = (value) => (picked.has(value) ? new File([], value.name) : value);
    const { set } = FormData.prototype;
    addEventListener("change", ({ target }) => target.files && picked.add(target.files[0]), true);
    FormData.prototype.set = function (name, value, ...rest) {
        set.call(this, name, posted(value), ...rest);
    };
    addEventListener("formdata", ({ formData }) => {
        for (const [name, value] of [...formData]) if (picked.has(value)) formData.set(name, value);
    });

    navigator.audioSession = { type: "auto" };
    navigator.wakeLock.request = async () => ({ released: false, release() {} });
    window.SpeechSynthesisUtterance = class {};
    speechSynthesis.speak = ({ voice }) => (top.speaker = voice.voiceURI);
    const voices = ["speech.synthesis.voice.Bahh", "eloquence.en-US.Flo", "voice.compact.en-US.Samantha"];
    speechSynthesis.getVoices = () => voices.map(
        (name) => ({ voiceURI: `com.apple.${name}`, lang: "en-US", localService: true, default: true }),
    );"""
READER_ON_IOS_17 = """async () => {
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
        construct(Memory, [limits]) {
            if (limits.shared && limits.maximum > 8192) throw new RangeError("Out of memory");
            return new Memory(limits);
        },
    });
    const ort = await import("./reader/ort.wasm.bundle.min.mjs?anew");
    ort.env.wasm.numThreads = 1;
    return (await ort.InferenceSession.create("reader/detector.onnx")).inputNames.length;
}"""
PYODIDE_ON_IOS_18 = """
    globalThis.name = process.argv[1];
    const testsReferences = (bytes) => bytes.length < 1000 && Buffer.from(bytes).includes("fb14", "hex");
    const check = (bytes) => (testsReferences(bytes) ? process.exit(18) : bytes);
    const { Module, compile } = WebAssembly;
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(check(bytes)) });
    WebAssembly.compile = (bytes) => compile(check(bytes));
    (await (await import("./pyodide.mjs")).loadPyodide()).runPython("import sqlite3");"""


@pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs on Linux")
def test_webkit_plays_a_game_offline_with_a_photo_a_backup_and_a_restore(site, tmp_path):
    picture, backup = tmp_path / "hand.jpg", tmp_path / "backup.zip"
    picture.write_bytes(encoded(image_of("R7 W")))
    with webkit(None, tmp_path) as safari:
        with hosting(site) as url:
            safari.driver.get(url)
            safari.in_frame = True
            safari.until(lambda: safari.all("[data-reader=ready]"), "the reader", seconds=200)
        safari.tap("New game of Phase 10")
        safari.type("Anna", "[aria-label='Player 1']")
        safari.type("Ben", "[aria-label='Player 2']")
        safari.tap("Variants", on="summary")
        safari.tap("2", on="[name=phases] option")
        safari.tap("Start the game")
        safari.tap(on="[aria-label='Out: Anna']")
        safari.shows("Type this hand’s points", within="#sheet-prompt")
        safari.type(str(picture), "[aria-label='Photo']")
        safari.has("#sheet-rows .points", "0", "30")
        safari.tap("Save round")
        safari.has(".total b", "0", "30")
        safari.tap(on="[aria-label='Out: Anna']")
        safari.tap(on="[data-digit='5']")
        safari.has("#sheet-rows .points", "0", "5")
        safari.tap("Save round")
        safari.shows("Anna wins!")

        safari.driver.execute_script(HOME_SCREEN)
        safari.tap("Download a backup")
        backup.write_bytes(base64.b64decode(safari.until(lambda: safari.script("top.shared"), "the backup")))
        safari.until(lambda: not safari.all("#upkeep a[download]"), "the backup to count")
        safari.tap(on="[aria-label=Menu]")
        safari.tap(on="[data-open=settings]")
        safari.tap("Backup and import", on="#settings a")
        safari.shows("Restore a backup")
        assert safari.script("fetch('_/games/1/delete', { method: 'POST' }).then((answer) => answer.ok)")
        safari.type(str(backup), "[aria-label='Backup file']")
        safari.tap(on="[type=checkbox]")
        safari.tap("Restore", on="main button:enabled")
        safari.shows("The backup is restored")
        safari.tap("Anna", on="main a[href*='/games/']")
        safari.shows("35")


def test_from_an_ipads_home_screen(launch, site, store):
    tab = launch()
    tab.add_init_script(HOME_SCREEN + IOS)
    with hosting(site) as url:
        tablet = Tablet(tab, url)
        wait_for_reader(tab)
    assert tablet.worker("python").evaluate("name") == "no-wasm-gc"
    assert tablet.worker("tasks").evaluate(READER_ON_IOS_17) == 1

    add_game(store, "tie-replayed.csv", phases=2)
    tablet.settings("Backup and import")
    tablet.choose("Backup to add", b"".join(pack(store)))
    tablet.tap("Add games")
    tablet.shows("1 game was added")
    tablet.menu("All games")
    tab.evaluate("refusals = ['AbortError', 'NotAllowedError']")
    tablet.tap("Download a backup", "link")
    tab.wait_for_function("refusals.length === 1")
    tablet.page.goto(f"{url}app/home")
    tablet.tap("Download a backup", "link")
    tablet.tap("Save")
    expect(tablet.page.get_by_text("in no backup")).to_have_count(0)
    assert base64.b64decode(tab.evaluate("shared")).startswith(b"PK")

    tablet.new_game("Phase 10", "Anna", "Ben")
    tablet.in_settings("Read aloud", "button")
    tablet.tap("Close")
    expect(tablet.page.locator("video.awake")).to_have_js_property("paused", False)
    tablet.out("Anna")
    tablet.tap("Scan")
    assert tablet.page.evaluate("navigator.audioSession.type") == "playback"
    tablet.tap("Type")
    tablet.choose("Photo", picture_of("R7 W"))
    tablet.has_points(0, 30)
    tablet.tap("Save round")
    tablet.has_totals(0, 30)
    assert tablet.page.evaluate("navigator.audioSession.type") == "ambient"
    assert tab.wait_for_function("window.speaker").json_value().endswith("Samantha")

    tablet.page.evaluate("location.assign('../../cheat-sheet')")
    tablet.tap("Print")
    assert tab.evaluate("printed")
    tab.emulate_media(media="print")
    expect(tab.locator("#paper .cheat-sheet")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", tab.pdf())) == 1
    tab.emulate_media(media="screen")

    tablet.reload()
    tab.evaluate("history.back()")
    tablet.has_totals(0, 30)
    tab.wait_for_timeout(1000)
    tab.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
    tab.reload(wait_until="commit")
    expect(tab.frame_locator("#still").locator("[data-seat='1'] .total b")).to_have_text("30")


def test_pyodide_can_do_without_the_instruction_that_ios_18_crashes_on(tmp_path):
    pyodide = parts.fetch(parts.default_cache(), print)["pyodide"]
    for name, content in pyodide.files(lambda name: name in (*bundles.PYODIDE, "python_stdlib.zip")).items():
        (tmp_path / name).write_bytes(content)
    node = ["node", "--input-type=module", "--eval", PYODIDE_ON_IOS_18]
    assert [subprocess.run([*node, name], cwd=tmp_path).returncode for name in ("python", "no-wasm-gc")] == [
        18,
        0,
    ]
