"""Safari's engine plays a game, and the style sheets suit the oldest browsers that the manual names."""

import re
import sys
from pathlib import Path

import pytest

import webapp
from tests.clients import joined_client
from tests.pictures import encoded, image_of
from tests.webapp.views.tenphase.playing import Table
from tests.webkit import webkit

in_webkit = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs on Linux")

NEWER_THAN_SAFARI_15_4 = re.compile(
    r"""subgrid | content:\s*"[^"]*"\s*/ | color-mix\( | light-dark\( | @container | @starting-style | & |
    text-wrap: | @media[^{]*[<>]""",
    re.VERBOSE,
)


@pytest.fixture
def safari(server, tmp_path):
    with webkit(server, tmp_path) as window:
        window.open(server.join_url.removeprefix(server.url))
        assert window.script("isSecureContext") is False
        yield window


@in_webkit
@pytest.mark.browser
def test_a_game_with_a_photo_a_fix_and_a_ruling(safari, server, tmp_path):
    picture = tmp_path / "hand.jpg"
    picture.write_bytes(encoded(image_of("R7 W").resize((2400, 3200))))
    safari.tap("New game of Phase 10")
    safari.type("Anna", "[aria-label='Player 1']")
    safari.type("Ben", "[aria-label='Player 2']")
    safari.tap("Variants", on="summary")
    safari.tap("2", on="[name=phases] option")
    safari.tap("Start the game")

    safari.tap(on="[aria-label='Out: Anna']")
    safari.shows("Type this hand’s points", within="#sheet-prompt")
    safari.type(str(picture), "[aria-label='Photo']")
    safari.tap(on=".held [data-card=R7]")
    safari.tap(on="#picker .faces [data-card=R12]")
    safari.has("#sheet-rows .points", "0", "35")
    safari.tap("Save round")
    safari.has(".total b", "0", "35")
    assert server.store.photos.confirmed()[0].size == (1500, 2000)

    safari.tap(on="[aria-label=Menu]")
    safari.tap("Fix a round", on="#menu a")
    safari.tap(on="[aria-label=Ben] .who")
    safari.tap(on="[data-digit='1']")
    safari.tap(on="[data-digit='5']")
    safari.has("#sheet-rows .points", "0", "15")
    safari.tap("Save the change")
    safari.shows("+15", within="[data-player=Ben]")

    safari.tap("Ask the rules", on="header a")
    safari.type("where does the skip go", "[type=search]")
    safari.shows("discard pile", within=".best .answer")
    safari.tap("Compare the editions")
    safari.shows("Anna puts the skip on the discard pile", within=".story.ours")
    safari.tap("Scores", on="header a")

    safari.tap(on="[aria-label='Out: Ben']")
    safari.shows("Type this hand’s points", within="#sheet-prompt")
    joined_client(server.app).send("/_/games/1/rounds/2/players/1/hand", points=20)
    safari.shows("Ben wins!")
    safari.has(".total b", "15", "20")


@in_webkit
@pytest.mark.browser
def test_the_scoreboard_plays_the_kind_of_video_that_keeps_webkit_awake(safari, server):
    safari.open(f"{Table(joined_client(server.app), 'Anna', 'Ben').url}/board")
    safari.shows("Tap anywhere", within="#sleepy")
    safari.tap(on="h1")
    video = "document.querySelector('video')"
    safari.until(lambda: safari.script(f"{video}.currentTime") > 0, "playing")
    safari.has("#sleepy:not([hidden])")
    facts = "[it.muted, it.loop, it.srcObject, it.audioTracks.length, it.videoTracks.length]"
    assert safari.script(f"(it => {facts})({video})") == [False, False, None, 1, 1]
    safari.script(f"{video}.currentTime = 11")
    safari.until(lambda: safari.script(f"{video}.currentTime < 5 && !{video}.paused"), "rewound")


def test_no_style_sheet_needs_a_newer_browser():
    sheets = sorted(Path(webapp.__file__).parent.glob("static/**/*.css"))
    styles = {sheet.name: re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.S) for sheet in sheets}
    assert len(styles) > 5
    assert [(name, found) for name in styles for found in NEWER_THAN_SAFARI_15_4.findall(styles[name])] == []
