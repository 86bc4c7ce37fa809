"""The live camera in Chromium, over HTTPS under a name that is not localhost."""

import pytest
from playwright.sync_api import expect

from tests.browsing import chromium
from tests.pictures import picture_of
from tests.webapp.views.tenphase.filming import Camera, hold_up, scan_a_round_of_mishaps

pytestmark = pytest.mark.browser

HANDS = {"Ben": "W B9 S", "Clara": "R7 R7", "Dan": "G12 Y3 R10", "Eva": "Y11", "Finn": "G4 B8 W"}
SCROLLS = """() => [...document.querySelectorAll("html, #sheet-rows, .sheet-input")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => box.id || box.className || "the page")"""
SPY = """
    const { getUserMedia } = MediaDevices.prototype, { start } = OscillatorNode.prototype;
    Object.assign(window, { tracks: [], wanted: [], notes: 0 });
    MediaDevices.prototype.getUserMedia = async function (wishes) {
        const stream = await getUserMedia.call(this, wishes);
        tracks.push(...stream.getTracks());
        wanted.push(wishes.video.facingMode);
        return stream;
    };
    OscillatorNode.prototype.start = function (at) {
        notes += this.context.state === "running";
        start.call(this, at);
    };"""


@pytest.fixture
def camera(tmp_path):
    return Camera(tmp_path / "camera.y4m")


@pytest.fixture
def browser(camera, server):
    server.start_https()
    expect.set_options(timeout=20_000)
    with chromium(*camera.flags, "--deny-permission-prompts") as browser:
        yield browser


def allow_camera(page):
    page.context.grant_permissions(["camera"])
    page.add_init_script(f"if (isSecureContext) {{ {SPY} }}")


def pass_the_warning(page):
    page.locator("#details-button").click()
    page.locator("#proceed-link").click()


def is_filming(page):
    return page.evaluate("tracks.some((track) => track.readyState === 'live')")


def test_a_tablet_moves_over_and_scores_six_players_in_three_taps_and_then_in_two(
    screen, served_table, server, camera
):
    table = served_table("Anna", *HANDS)
    tablet = screen()
    page = tablet.page
    allow_camera(page)
    page.route("**/laid", lambda route: route.abort())
    tablet.tap("Laid: Ben")
    tablet.in_settings("Turn on the live camera")
    tablet.tap("Continue")
    tablet.shows("First sending what waits")
    page.unroute("**/laid")
    pass_the_warning(page)
    tablet.shows("When the round ends")
    assert page.url == f"{server.secure_url}{table.url}/board"
    assert table.game.current.lines[1].marked

    for number, first in enumerate((["Scan"], []), 1):
        tablet.taps = 0
        tablet.out("Anna")
        for label in first:
            tablet.tap(label)
        for (name, cards), points in zip(HANDS.items(), (45, 10, 25, 10, 35), strict=True):
            tablet.asks_for(name)
            hold_up(tablet, camera, cards)
            expect(page.locator("#sheet-flash")).to_have_text(f"+{points}{name}")
        camera.show("")
        assert page.evaluate(SCROLLS) == []
        assert len(table.game.current.missing) == 5
        tablet.tap("Save round")
        tablet.has_totals(*(number * points for points in (0, 45, 10, 25, 10, 35)))
        assert (tablet.taps, is_filming(page)) == (2 + len(first), False)
    assert (page.evaluate("notes"), page.evaluate("wanted")) == (20, ["user", "user"])
    assert len(list((server.data / "photos").iterdir())) == len(server.store.photos.confirmed()) == 10

    # Next week's bookmark is the plain address.
    table = served_table("Anna", *HANDS, "Gus", "Hanna")
    table.play(Anna="out", **dict.fromkeys(HANDS, "1-9 " * 10))
    page.goto(f"{server.url}{table.url}/board")
    tablet.tap("Scan", "link")
    page.wait_for_url(f"{server.secure_url}{table.url}/board#round=1&input=camera")
    hold_up(tablet, camera, HANDS["Ben"])
    tablet.asks_for("Hanna")
    assert page.evaluate(SCROLLS) == []


def test_a_pile_a_hand_in_two_parts_a_hidden_wild_and_another_device(screen, served_table, server, camera):
    served_table("Anna", "Ben", "Clara", "Dan", "Eva")
    tablet = screen()
    allow_camera(tablet.page)
    tablet.in_settings("Turn on the live camera")
    tablet.tap("Continue")
    pass_the_warning(tablet.page)
    scan_a_round_of_mishaps(tablet, camera)


def test_a_phone_is_refused_its_camera_then_checks_a_phase_and_scans_its_own_hand(
    screen, served_table, camera
):
    table = served_table("Anna", "Ben", "Clara")
    phone = screen("phone")
    page = phone.page
    phone.in_settings("Whose device is this?", "button")
    phone.tap("Clara")
    phone.tap("Scan my cards", "link")
    phone.tap("Turn on the live camera", "link")
    phone.tap("Continue")
    pass_the_warning(page)
    phone.shows("The camera is not allowed")
    phone.photograph("Photo", picture_of("W B9"))
    phone.has_points("–", "–", 30)
    phone.tap("Remove")
    phone.has_points("–", "–", "–")

    allow_camera(page)
    phone.tap("Back")
    phone.tap("Check a phase", "link")
    phone.tap("Scan")
    phone.shows("Hold the cards up to the camera")
    phone.tap("Close")
    page.wait_for_function("() => tracks.every((track) => track.readyState === 'ended')")
    phone.tap("Scan")
    hold_up(phone, camera, "R7 R7 W B9 G9 Y9")
    expect(page.locator("#laid .laid")).to_have_count(2)

    camera.show("")
    phone.tap("Tap the cards instead", "link")
    phone.tap("Can I lay?", "link")
    page.wait_for_url("**hand=1*")
    page.wait_for_load_state()
    phone.tap("Scan")
    hold_up(phone, camera, "R7 R7 B9 G9 Y9 B1")
    phone.shows("You need one more card: a 7 or a wild.")
    assert [photo.kind for photo in table.store.photos.recent(9, 0)] == ["check", "hand"]

    camera.show("")
    page.goto(page.url.split("/check")[0] + f"{table.url}/board")
    phone.tap("Scan my cards", "link")
    hold_up(phone, camera, HANDS["Clara"])
    phone.has_points("–", "–", 10)
    phone.tap("Save")
    phone.shows("Still missing: Anna and Ben")
