"""What an entry costs early and late in a long game: the request that saves it, and the next scoreboard."""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from flask.testing import FlaskClient

from webapp import access
from webapp.app import create_app

NAMES = ["Anna", "Ben", "Clara", "David"]
ROUNDS = (30, 300)
WINDOW = 10
"""So many rounds are timed before each of those."""
MOST_TIMES_SLOWER = 1.5


def cpu_ms(client: FlaskClient, address: str, board: str, **fields: object) -> float:
    start = time.process_time()
    if client.post(address, data=fields).status_code != 200 or client.get(board).status_code != 200:
        sys.exit(f"{address} was refused")
    return (time.process_time() - start) * 1000


def new_game(client: FlaskClient, address: str, **fields: object) -> tuple[str, str]:
    """Its scoreboard, and the claims that this page sends with each entry."""
    board = client.post(address, data={"name": NAMES, **fields}).get_json()["next"]
    return board, re.findall('data-claims="(.*?)"', client.get(board).text)[0]


def hands(client: FlaskClient) -> Iterator[float]:
    """Nobody lays, so the game never ends."""
    board, claims = new_game(client, "/_/games")
    for number in range(1, max(ROUNDS) + 1):
        played = f"/_{board.removesuffix('/board')}/rounds/{number}"
        for player in range(1, len(NAMES) + 1):
            yield cpu_ms(client, f"{played}/players/{player}/hand", board, points=150, claims=claims)
        client.post(f"{played}/close", data={"override": 1, "claims": claims})


def totals(client: FlaskClient) -> Iterator[float]:
    """Num Stop in quick mode, where once round the table counts as a round."""
    board, claims = new_game(client, "/_/num-stop", rounds=1, entry="totals")
    for step in range(max(ROUNDS) * len(NAMES)):
        seen = {"round": 1, "steps": step, "version": step, "claims": claims}
        yield cpu_ms(
            client, f"/_{board}/move", board, type="total", player=step % len(NAMES) + 1, points=7, **seen
        )


def main() -> int:
    ratios = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = create_app(Path(folder))
        client = app.test_client()
        client.get(f"/join/{access.join_key(app.extensions['store'])}")
        print(f"{'median CPU ms':<16}{ROUNDS[0]:>8}{ROUNDS[1]:>8}{'ratio':>8}")
        for game in (hands, totals):
            costs, each = list(game(client)), len(NAMES)
            early, late = (statistics.median(costs[(last - WINDOW) * each : last * each]) for last in ROUNDS)
            ratios.append(late / early)
            print(f"{game.__name__:<16}{early:>8.1f}{late:>8.1f}{late / early:>8.2f}")
    return max(ratios) > MOST_TIMES_SLOWER


if __name__ == "__main__":
    sys.exit(main())
