"""A club night on loopback: `python scripts/benchmark_club_night.py PHOTO [SECONDS]`.

20 tables of six players are ten rounds into their games. Their 140 devices poll as the browser does and fetch
the scoreboard on every change. Each table enters a hand every 20 s; six photos arrive at once every 5 s.
"""

import http.client
import io
import itertools
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorer._game import OUT, Close, Hand, Held, Rules, admit, start
from webapp._core.factory import open_store
from webapp._tenphase.games import create, load

TABLES, DEVICES, PLAYERS, ROUNDS, PHOTOS = 20, 7, range(1, 7), 10, 6
POLL_SECONDS, HAND_SECONDS, PHOTO_SECONDS = 1, 20, 5
MOST_MS = 100


def held(number: int, player: int) -> Held:
    return OUT if player == PLAYERS[number % len(PLAYERS)] else Held.of_points(150)


def fill(folder: Path) -> int:
    with open_store(folder) as store:
        game = start(Rules(), {store.players.named(f"P{player}"): f"P{player}" for player in PLAYERS})
        for number in range(1, ROUNDS + 1):
            game = admit(
                game, *(Hand(number, player, held(number, player)) for player in PLAYERS), Close(number)
            )
        for _ in range(TABLES):
            create(store, game)
    return hands_in(folder)


def hands_in(folder: Path) -> int:
    with open_store(folder) as store:
        games = filter(None, map(store.games.get, range(1, TABLES + 1)))
        return sum(isinstance(entry, Hand) for game in games for entry in load(game, store).entries)


class Night:
    def __init__(self, port: int, key: str, seconds: float) -> None:
        self.port, self.key, self.end = port, key, time.monotonic() + seconds
        self.timings: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)

    def ask(
        self, kind: str, link: http.client.HTTPConnection, path: str, body: bytes | None, **headers: str
    ) -> str:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        began = time.monotonic()
        link.request("POST" if body else "GET", path, body, {"Cookie": f"phase10-key={self.key}", **headers})
        answer = link.getresponse()
        answer.read()
        self.timings[kind].append((began, time.monotonic()))
        if answer.status not in (200, 304):
            raise RuntimeError(f"{path} answered {answer.status}")
        return answer.getheader("ETag", "")

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port)

    def goes_on(self, after: float) -> bool:
        time.sleep(max(0, min(after, self.end - time.monotonic())))
        return time.monotonic() < self.end

    def device(self, game: int, wait: float) -> None:
        link, known = self.connect(), ""
        while self.goes_on(wait):
            tag = self.ask("poll", link, f"/_/games/{game}/version", None, If_None_Match=known)
            if known and tag != known:
                self.ask("scoreboard", link, f"/games/{game}/board", None)
            known, wait = tag, POLL_SECONDS

    def table(self, game: int, wait: float) -> None:
        for number, player in itertools.product(range(ROUNDS + 1, 50), PLAYERS):
            if not self.goes_on(wait):
                return
            path = f"/_/games/{game}/rounds/{number}/players/{player}/hand"
            body = f"points={held(number, player).points}".encode()
            self.ask("hand", self.connect(), path, body, Content_Type="application/x-www-form-urlencoded")
            wait = HAND_SECONDS

    def camera(self, photo: bytes) -> None:
        boundary, body = encode_multipart({"photo": FileStorage(io.BytesIO(photo), "photo")})
        while self.goes_on(PHOTO_SECONDS - time.monotonic() % PHOTO_SECONDS):
            form = f'multipart/form-data; boundary="{boundary}"'
            self.ask("photo", self.connect(), "/_/photos", body, Content_Type=form)

    def play(self, photo: bytes) -> None:
        chance, games = random.Random(1), range(1, TABLES + 1)
        with ThreadPoolExecutor(TABLES * (DEVICES + 1) + PHOTOS) as pool:
            jobs = [
                pool.submit(self.device, g, chance.random() * POLL_SECONDS)
                for g in games
                for _ in range(DEVICES)
            ]
            jobs += [pool.submit(self.table, game, 1 + chance.random() * HAND_SECONDS) for game in games]
            jobs += [pool.submit(self.camera, photo) for _ in range(PHOTOS)]
        for job in jobs:
            job.result()

    def p95_ms(self, kind: str, while_reading: bool) -> float:
        photos = self.timings["photo"]
        spans = [
            end - began
            for began, end in self.timings[kind]
            if not while_reading or any(sent <= end and began <= read for sent, read in photos)
        ]
        return statistics.quantiles(spans, n=20, method="inclusive")[-1] * 1000


def main(photo: str, seconds: str = "60") -> int:
    with tempfile.TemporaryDirectory() as folder:
        before = fill(Path(folder))
        command = [
            sys.executable,
            "-m",
            "webapp",
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--data",
            folder,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                port, key = next(
                    filter(None, (re.search(r":(\d+)/join/(\S+)", line) for line in server.stdout or ()))
                ).groups()
                night = Night(int(port), key, float(seconds))
                night.play(Path(photo).read_bytes())
            finally:
                server.terminate()
        lost = before + len(night.timings["hand"]) - hands_in(Path(folder))
    print(f"{'':12}{'requests':>9}{'p95 ms':>9}{'while photos are read':>23}")
    for kind, spans in sorted(night.timings.items()):
        print(f"{kind:12}{len(spans):9}{night.p95_ms(kind, False):9.0f}{night.p95_ms(kind, True):23.0f}")
    print(f"No errors. Hands lost: {lost}")
    return bool(lost) or night.p95_ms("scoreboard", True) > MOST_MS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
