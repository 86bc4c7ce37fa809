"""Draw the README's pictures from a game in progress and drawn cards: `python -m scripts.screenshots`."""

import importlib
import tempfile
from pathlib import Path

from scorer.tenphase import Close, Game, Hand, Held, Rules, admit, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.services.games import create

DOCS = Path(__file__).parent.parent / "docs"
NAMES = ("Anna", "Ben", "Clara", "Dirk")
ROUNDS = (
    ("out", "W 9", "S W 10 12 1 2 3 5 7 9", "10 11 12 1 2 3 4 6 8 9"),
    ("4 11", "out", "7", "12 12 3"),
    ("2", "1 1 2 4 5 8 9 10 11 S", "out", "6 10"),
    ("out", "S 3", "1 2 2 3 5 6 9 9 11 12", "8"),
    ("1 2 3 3 4 6 7 9 10 12", "5", "10 11", "out"),
    ("out", "2 3 3 4 5 5 8 10 11 12", "9 4", "1 1 2 5 6 7 7 8 12 W"),
)


def played(seats: dict[int, str]) -> Game:
    game = start(Rules(), seats)
    for number, hands in enumerate(ROUNDS, 1):
        entered = (Hand(number, player, Held.parse(hand)) for player, hand in zip(seats, hands, strict=True))
        game = admit(game, *entered, Close(number))
    return game


def main() -> None:
    # By name, since the tests are not type-checked.
    browsing = importlib.import_module("tests.browsing")
    filming = importlib.import_module("tests.webapp.views.tenphase.filming")
    with tempfile.TemporaryDirectory() as folder, browsing.running(Path(folder, "data")) as server:
        create(server.store, TEN_PHASE, played({server.store.players.named(name): name for name in NAMES}))
        camera = filming.Camera(Path(folder, "camera.y4m"))
        with browsing.chromium(*camera.flags, "--use-fake-ui-for-media-stream") as browser:
            page = browsing.open_device(browser, server, (1024, 640), join=False)
            page.goto(server.join_url.replace(server.url, f"http://127.0.0.1:{server.port}"))
            page.screenshot(path=DOCS / "scoreboard.png")

            page.get_by_role("button", name="Out: Anna").tap()
            page.get_by_role("button", name="Scan", exact=True).tap()
            page.get_by_role("button", name="Switch camera").tap()  # The back one is not mirrored.
            page.get_by_text("Hold the cards up").wait_for()
            camera.show("G4 Y11")
            page.locator("#sheet-latest .showing").wait_for()
            camera.show("")
            page.get_by_text("Hold the cards up").wait_for()
            camera.show("B12 W")
            page.locator(".held [data-card=B12]").wait_for()
            page.locator("#sheet-flash").wait_for(state="hidden")
            page.screenshot(path=DOCS / "live-camera.png")


if __name__ == "__main__":
    main()
