"""The scoreboard in Chromium: on a tablet, a television and a phone."""

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

EIGHT = ("Anna", "Ben", "Clara", "Dirk", "Oma Ruth", "Finn", "Maximilian", "Zoë")
TABLET, TELEVISION = {"width": 1024, "height": 768}, {"width": 1920, "height": 1080}
MEASURES = """() => {
    const size = (part) => Math.min(...[...document.querySelectorAll(part)].map(
        (one) => parseFloat(getComputedStyle(one).fontSize)));
    const { scrollWidth, scrollHeight } = document.documentElement;
    const { width, height } = document.getElementById("board").getBoundingClientRect();
    const cut = [...document.querySelectorAll(".name b, .task")]
        .filter((one) => one.scrollWidth > one.clientWidth + 1);
    return {
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight, cut: cut.map((one) => one.innerText),
        filled: width * height / innerWidth / innerHeight, phase: size(".level b") / innerHeight,
    };
}"""
VOICES = """
    window.said = [];
    window.voices = [{ lang: "en-US", localService: false }, { lang: "de-DE", localService: true }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = (one) => { said.push([one.voice.lang, one.text]); one.onstart(); };"""


def fits(page):
    for size in (TELEVISION, TABLET):
        page.set_viewport_size(size)
        measured = page.evaluate(MEASURES)
        assert (measured["scrolls"], measured["cut"]) == (False, []), size
        assert measured["filled"] > 0.85 and measured["phase"] > 0.055, (size, measured)


@pytest.mark.parametrize("players", [2, 8])
def test_a_game_fits_a_tablet_and_fills_a_television(screen, served_table, players):
    first, *others, last = names = EIGHT[:players]
    table = served_table(*names, phases=3)
    tablet = screen()
    page, code = tablet.page, tablet.page.get_by_label("The join link as a QR code")
    expect(code).to_be_visible()
    fits(page)

    tablet.out(first)
    tablet.tap("Back")
    fits(page)
    table.play(**dict.fromkeys((*others, last), 5))
    tablet.shows(f"{first} takes the lead.")
    expect(code).to_be_hidden()

    table.play(**{last: "out"}, **dict.fromkeys((first, *others), 200))
    tablet.shows(f"{last} takes the lead.")
    expect(page.locator(".name b")).to_have_text([last, first, *others])
    expect(page.locator(".leads")).to_contain_text("last phase")
    expect(page.locator(".leads").get_by_label("climbed 1 place")).to_be_visible()
    expect(page.locator(f"[data-player={first}]").get_by_label("fell 1 place")).to_be_visible()
    fits(page)

    tablet.tap(f"Laid: {first}")
    expect(page.locator(".laid[aria-pressed=true]")).to_be_visible()
    tablet.tap("Undo")
    tablet.shows("Taken back")
    fits(page)

    table.play(**{last: "out", first: 205}, **dict.fromkeys(others, 200))
    tablet.shows(f"{last} wins!")
    expect(page.locator(".race .series")).to_have_count(players)
    expect(page.locator(".awards")).to_contain_text(f"Most often out {last} 2 times")
    fits(page)


def test_a_phone_puts_its_player_first_and_the_tablet_speaks_celebrates_and_gives_a_picture(
    screen, served_table
):
    table = served_table(*EIGHT[:3], phases=2)
    table.play(Anna="out", Ben=30, Clara=200)
    phone, tablet = screen((360, 640)), screen(join=False)
    phone.in_settings("Whose device is this?", "button")
    phone.tap("Ben", within=phone.page.locator("#who"))
    mine = phone.page.get_by_role("region", name="Ben")
    for text in ("30 points", "Place 2 of 3", "Phase 2", "I’m out", "Photo"):
        expect(mine.get_by_text(text)).to_be_in_viewport(ratio=1)
    for name in ("Check a phase", "Ask the rules"):
        expect(phone.page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    phone.page.locator("[data-player=Clara] .person").tap()
    expect(phone.page.locator("tbody tr")).to_have_text("1 1 +200 not laid 200 3", use_inner_text=True)

    page = tablet.page
    page.add_init_script(VOICES)
    page.context.add_cookies(phone.page.context.cookies())
    page.context.clear_cookies(name="phase10-player")
    page.goto(f"{table.url}/board")
    tablet.in_settings("Read aloud", "button")
    tablet.shows("no voice of its own")
    page.evaluate("voices.push({ lang: 'en-GB', localService: true })")
    tablet.tap("Read aloud")
    tablet.tap("Close")
    tablet.out("Ben")
    page.emulate_media(reduced_motion="no-preference")
    table.play(Anna=200, Clara=5)
    tablet.shows("Ben wins!")
    assert [(voice, text[:14]) for voice, text in page.evaluate("said")] == [
        ("en-GB", "Anna went out."),
        ("en-GB", "Ben wins! Ben "),
    ]
    assert page.evaluate("document.getAnimations().length") > 0
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    assert page.evaluate("[document.getAnimations().length, voices.length, said]") == [0, 2, []]

    page.route("**/picture.svg", lambda route: route.abort(), times=1)
    tablet.tap("A picture to keep")
    tablet.shows("could not be fetched")
    tablet.tap("Close")
    tablet.tap("A picture to keep")
    with page.expect_download() as download:
        tablet.tap("Save", "link")
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1080)
        assert picture.convert("RGB").getpixel((540, 105)) == (0x6C, 0xB8, 0xFF)  # Ben's emblem.
