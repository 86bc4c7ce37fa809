"""Films of hands, as frames for the server and as a file that Chromium takes for its camera."""

from functools import cache
from itertools import islice
from random import Random

import cv2
from PIL import Image
from playwright.sync_api import expect

from scorer.cards import parse_cards
from tests.pictures import DECK, FELT, encoded
from vision.training.scenes.camera import Light
from vision.training.scenes.films import SIZE, Act, film

_COMING, _LOOP = 5, 3
"""Frames."""


@cache
def frames_of(cards):
    """A fan that sways in front of the camera. With no cards, the bare table."""
    acts = [Act([DECK.face(card) for card in parse_cards(cards)], pause=0)] if cards else []
    return list(islice(film(Random(1), FELT, acts, Light(), 10), _COMING, _COMING + _LOOP))


def jpegs_of(cards):
    return [encoded(Image.fromarray(frame), quality=85) for frame in frames_of(cards)]


class Camera:
    """Chromium plays the file in a loop and reads each frame when it is due. So the test can change the
    scene once the screen asks for it, as players do, and need not race a film on a busy machine."""

    def __init__(self, path):
        self._path = path
        self.flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={path}"]
        path.touch()
        self.show("")

    def show(self, cards):
        frames = [cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes() for frame in frames_of(cards)]
        with self._path.open("r+b") as file:
            file.write(b"FRAME\n".join([b"YUV4MPEG2 W%d H%d F10:1 Ip A1:1 C420jpeg\n" % SIZE, *frames]))


def hold_up(screen, camera, cards):
    camera.show("")
    screen.shows("Hold the cards up to the camera")
    camera.show(cards)


ENTER_ELSEWHERE = """async ([player, fields]) => {
    const send = fetch;
    window.fetch = (url, ...more) => String(url).endsWith("/version") ? Promise.reject() : send(url, ...more);
    await new Promise((resolve) => setTimeout(resolve, 1500));
    const { url } = document.getElementById("round-sheet").dataset;
    const hand = url.replace("0/draft", `1/players/${player}/hand`);
    const body = new URLSearchParams(fields);
    body.set("claims", document.body.dataset.claims);
    await send(hand, { method: "POST", body });
    window.hearAgain = () => (window.fetch = send);
}"""


def scan_a_round_of_mishaps(screen, camera):
    """For Anna, Ben, Clara, Dan and Eva, whose ids are 1 to 5, in their first round."""
    screen.out("Anna")
    screen.tap("Scan")

    hold_up(screen, camera, "G8")  # Somebody lifts the discard pile.
    screen.has_points(0, 5, "–", "–", "–")
    camera.show("")
    screen.tap("Back")
    screen.shows("Not saved yet: Ben, Clara, Dan, and Eva")
    screen.has_totals(0, 0, 0, 0, 0)
    screen.tap("Look", "link")
    screen.tap("Remove")
    screen.asks_for("Ben")

    hold_up(screen, camera, "R1 B2 G3 Y4")
    screen.has_points(0, 20, "–", "–", "–")
    hold_up(screen, camera, "R5 B10 G11 Y12 W S")
    screen.has_points(0, 95, "–", "–", "–")

    hold_up(screen, camera, "Y1 B3 G12")
    screen.has_points(0, 95, 20, "–", "–")
    camera.show("Y1 B3 G12 W")
    screen.has_points(0, 95, 45, "–", "–")

    # This screen has not heard of Dan's hand yet, and so still asks for it. Any showing would bring the news.
    camera.show("")
    screen.shows("Hold the cards up to the camera")
    screen.page.evaluate(ENTER_ELSEWHERE, [4, {"points": 90, "laid-4": 0}])
    hold_up(screen, camera, "R7 S")
    screen.shows("Another device has already entered 90 points for Dan")
    screen.page.evaluate("hearAgain(), null")
    hold_up(screen, camera, "Y11")
    screen.has_points(0, 95, 45, 20, 10)
    screen.tap("Keep 90")
    screen.has_points(0, 95, 45, 90, 10)
    screen.tap("Save round")
    screen.has_totals(0, 95, 45, 90, 10)
    expect(screen.page.locator("[data-seat='1'] .now")).to_have_text("1")
    expect(screen.page.locator("[data-seat='2'] .now")).to_have_text("2")
    camera.show("")
