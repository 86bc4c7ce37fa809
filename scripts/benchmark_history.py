"""Time the history pages with 100 and with 1,000 stored games: `python scripts/benchmark_history.py`."""

import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from flask.testing import FlaskClient

from scorer.sheets import read_sheet
from scorer.tenphase.kind import TEN_PHASE
from webapp import access
from webapp.app import create_app
from webapp.services.games import create

SHEETS = Path(__file__).parent.parent / "tests" / "scorer" / "sheets" / "games"
PAGES = (
    *("/home", "/new", "/num-stop/new", "/games/1/board", "/rules", "/check", "/photos"),
    *("/history", "/players", "/players/1", "/games/1/sheet", "/data"),
)
SUMMED = ("/players", "/players/1", "/games/1/board")
"""The first view after a game has ended sums all games, and later ones reuse that."""
SIZES = (100, 1000)
REPEATS = 20
MOST_TIMES_SLOWER = 2


def client_with(folder: Path, games: int) -> FlaskClient:
    """The same six people play every game, which is the hardest case for their records."""
    app = create_app(folder)
    store = app.extensions["store"]
    sheets = [(SHEETS / name).read_bytes() for name in ("game-02.csv", "game-12.csv")]
    played = [read_sheet(sheet, store.players.named, fixed_rounds=True, stake=5) for sheet in sheets]
    with store.writing():
        for game in itertools.islice(itertools.cycle(played), games):
            create(store, TEN_PHASE, game)
    client = app.test_client()
    client.get(f"/join/{access.join_key(store)}")
    return client


def cpu_ms(client: FlaskClient, page: str, first_view: bool) -> float:
    if first_view:
        client.application.extensions["store"].settings.touch()  # As when a game has just ended.
    start = time.process_time()
    if client.get(page).status_code != 200:
        sys.exit(f"{page} did not load")
    return (time.process_time() - start) * 1000


def main() -> int:
    ratios: list[float] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        clients = [client_with(Path(folder, str(size)), size) for size in SIZES]
        print(f"{'median CPU ms':<16}{SIZES[0]:>8}{SIZES[1]:>8}{'ratio':>8}")
        for page, first_view in (*((page, False) for page in PAGES), *((page, True) for page in SUMMED)):
            turns = [[cpu_ms(client, page, first_view) for client in clients] for _ in range(REPEATS)]
            few, many = map(statistics.median, zip(*turns, strict=True))
            ratios += [] if first_view else [many / few]
            print(f"{page:<16}{few:>8.1f}{many:>8.1f}{many / few:>8.2f}{'  first view' * first_view}")
    return max(ratios) > MOST_TIMES_SLOWER


if __name__ == "__main__":
    sys.exit(main())
