"""A club night against `phase10 serve` on loopback: `python scripts/benchmark_load.py`. Needs Linux.

20 tables of six players are ten rounds into their games. Their 140 devices poll each second and fetch the
scoreboard on every change. Every 10 s each table enters a hand, and six 12 MP photos arrive at once: four
hands and two tables. Then come photos of a table at each format's limit, one at a time.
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
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
import numpy as np
import pillow_heif
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorer.tenphase import OUT, Close, Hand, Held, Rules, admit, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.services.games import create
from webapp.store import Store, open_store

SAMPLES = Path(__file__).parents[1] / "datasets" / "samples"
MOST_MS, ORDINARY_MB, MOST_MB = 150, 400, 1000
PIXELS_12, PIXELS_25, PIXELS_64 = (4032, 3024), (5772, 4329), (9232, 6928)
FORMATS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "jpeg": ("JPEG", "RGB", {"quality": 92}),
    "progressive": ("JPEG", "RGB", {"progressive": True}),
    "heic": ("HEIF", "RGB", {"quality": 40, "enc_params": {"preset": "ultrafast"}}),
    "png": ("PNG", "RGBA", {"compress_level": 1}),
    "progressive-cmyk": ("JPEG", "CMYK", {"progressive": True}),
    "webp": ("WEBP", "RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "avif": ("AVIF", "RGB", {"speed": 10}),
}

GAMES, SEATS, ROUNDS_PLAYED = range(1, 21), 6, 10
POLL_SECONDS, HAND_SECONDS, PHOTO_SECONDS = 1, 10, 10

LANGUAGES = ("en-GB,en;q=0.9", "de-DE,de;q=0.9,en;q=0.8", "fr-FR,fr;q=0.9,en;q=0.8")
BROWSER = {
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate",
    "Cache-Control": "no-cache",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36",
}

Entered = tuple[int, int, int]
"""A game, a round and a player."""


def players(game: int) -> range:
    return range((game - 1) * SEATS + 1, game * SEATS + 1)


def held(number: int, player: int) -> Held:
    return OUT if (player - 1) % SEATS == number % SEATS else Held.of_points(150)


def set_tables(folder: Path) -> None:
    with open_store(folder) as store, store.writing():
        for seated in map(players, GAMES):
            game = start(Rules(), {store.players.named(f"P{player}"): f"P{player}" for player in seated})
            for number in range(1, ROUNDS_PLAYED + 1):
                hands = (Hand(number, player, held(number, player)) for player in seated)
                game = admit(game, *hands, Close(number))
            create(store, TEN_PHASE, game)


def stored_tonight(folder: Path) -> tuple[Counter[Entered], int]:
    """The hands, and the number of photos."""
    with open_store(folder) as store:
        hands = Counter(
            (game.id, entry.round, entry.player)
            for game in filter(None, map(store.games.get, GAMES))
            for entry in game.game.entries
            if isinstance(entry, Hand) and entry.round > ROUNDS_PLAYED
        )
        return hands, store.db.table("photos").count


def _upload(kind: str, photo: bytes) -> tuple[bytes, str]:
    boundary, body = encode_multipart({"kind": kind, "photo": FileStorage(io.BytesIO(photo), "photo")})
    return body, f'multipart/form-data; boundary="{boundary}"'


class Night:
    """The devices, which ask the server what the pages would ask."""

    def __init__(self, port: int, key: str, folder: Path) -> None:
        with Store(folder) as store:
            self._owners = {
                player: store.identities.uid("players", player) for player in store.players.names()
            }
            self._claims = {game: f"games.{game}.{uid}" for game, uid in store.games.ids().items()}
        self._port, self._key, self._end = port, key, 0.0
        self.answered: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        """When each request began and ended, by its kind."""
        self.errors: list[str] = []
        self.acknowledged: list[Entered] = []

    def play(self, seconds: float, photos: Sequence[tuple[str, bytes]]) -> None:
        uploads = [_upload(kind, photo) for kind, photo in photos]
        devices = {game: [self._headers(game, owner) for owner in (0, *players(game))] for game in GAMES}
        for game, seated in devices.items():
            for headers in seated:
                with closing(self._connect()) as link:
                    self._ask("opening", link, f"/games/{game}/board", headers)
        chance, self._end = random.Random(1), time.monotonic() + seconds
        with ThreadPoolExecutor(len(GAMES) * (SEATS + 2) + len(photos)) as pool:
            jobs = [pool.submit(self._camera, upload, self._end - seconds) for upload in uploads]
            for game, seated in devices.items():
                jobs += [pool.submit(self._device, game, headers, chance.random()) for headers in seated]
                jobs.append(pool.submit(self._table, game, POLL_SECONDS + chance.random() * HAND_SECONDS))
        for job in jobs:
            job.result()

    def send_photo(self, kind: str, photo: bytes) -> None:
        self._post("photo", "/_/photos", *_upload(kind, photo))

    def _headers(self, game: int, owner: int) -> dict[str, str]:
        """Of a player's phone, or with no owner of the table's tablet."""
        return {
            "Accept-Language": LANGUAGES[game % len(LANGUAGES)],
            "Cookie": f"phase10-key={self._key}; phase10-player={self._owners.get(owner, '')}",
        }

    def _device(self, game: int, headers: dict[str, str], wait: float) -> None:
        known, version = None, f"/_/games/{game}/version"
        with closing(self._connect()) as link:
            while self._goes_on(wait):
                began = time.monotonic()
                tag = self._ask("poll", link, version, {**headers, "If-None-Match": known or '""'})
                if known and tag != known:
                    self._ask("scoreboard", link, f"/games/{game}/board", {**headers, "Live-Parts": "only"})
                known, wait = tag, POLL_SECONDS - (time.monotonic() - began) % POLL_SECONDS

    def _table(self, game: int, wait: float) -> None:
        for number in itertools.count(ROUNDS_PLAYED + 1):
            for player in players(game):
                if not self._goes_on(wait):
                    return
                path = f"/_/games/{game}/rounds/{number}/players/{player}/hand"
                points = held(number, player).points
                body = f"key={number}-{player}&points={points}&claims={self._claims[game]}".encode()
                if self._post("hand", path, body, "application/x-www-form-urlencoded"):
                    self.acknowledged.append((game, number, player))
                wait = HAND_SECONDS

    def _camera(self, upload: tuple[bytes, str], began: float) -> None:
        for due in itertools.count(began + 2 * POLL_SECONDS, PHOTO_SECONDS):
            if not self._goes_on(due - time.monotonic()):
                return
            self._post("photo", "/_/photos", *upload)

    def _goes_on(self, after: float) -> bool:
        time.sleep(max(0, min(after, self._end - time.monotonic())))
        return time.monotonic() < self._end

    def _connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)

    def _post(self, kind: str, path: str, body: bytes, form: str) -> bool:
        with closing(self._connect()) as link:
            return self._ask(kind, link, path, {"Content-Type": form}, body) is not None

    def _ask(
        self,
        kind: str,
        link: http.client.HTTPConnection,
        path: str,
        headers: dict[str, str],
        body: bytes = b"",
    ) -> str | None:
        """The answer's ETag, or None after an error."""
        began, headers = time.monotonic(), {**BROWSER, "Cookie": f"phase10-key={self._key}", **headers}
        try:
            link.request("POST" if body else "GET", path, body or None, headers)
            answer = link.getresponse()
            answer.read()
        except (OSError, http.client.HTTPException) as error:
            link.close()
            self.errors.append(f"{kind}: {error!r}")
            return None
        if answer.status not in (200, 304):
            self.errors.append(f"{kind}: status {answer.status}")
            return None
        self.answered[kind].append((began, time.monotonic()))
        return answer.getheader("ETag", "")


def photo(sample: str, size: tuple[int, int], name: str) -> bytes:
    file_format, mode, options = FORMATS[name]
    image = Image.open(SAMPLES / f"{sample}.jpg").convert(mode).resize(size, Image.Resampling.BILINEAR)
    if name == "jpeg":  # A sensor's noise makes the file as large as a camera's.
        noise = np.random.default_rng(0).integers(0, 12, (size[1], size[0], 1), np.uint8)
        image = Image.fromarray(np.minimum(np.asarray(image), 244) + noise)
    output = io.BytesIO()
    image.save(output, file_format, **options)
    return output.getvalue()


@contextmanager
def serving(folder: Path) -> Iterator[tuple[Night, int]]:
    """The server's clients, and its process id."""
    options = ["--host", "127.0.0.1", "--port", "0", "--data", str(folder), "--no-browser"]
    command = [sys.executable, "-m", "webapp", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r":(\d+)/join/(\S+)", line) for line in server.stdout or ())
            port, key = next(filter(None, links)).groups()
            yield Night(int(port), key, folder), server.pid
        finally:
            server.terminate()


def peak_mb(process: int, when: str) -> float:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    megabytes = int(kibibytes) * 1024 / 1e6
    click.echo(f"Peak memory {when}: {megabytes:.0f} MB")
    return megabytes


def p95_while_reading(night: Night, kind: str) -> float:
    photos = night.answered["photo"]
    times = [
        (end - began) * 1000
        for began, end in night.answered[kind]
        if any(sent <= end and began <= read for sent, read in photos)
    ]
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else float("nan")
    click.echo(f"{kind:12}{len(night.answered[kind]):9}{len(times):15}{p95:14.0f}")
    return p95


@click.command(help=__doc__)
@click.option("--seconds", default=25, type=click.IntRange(min=10), show_default=True)
@click.option(
    "--large",
    multiple=True,
    default=tuple(FORMATS),
    type=click.Choice(list(FORMATS)),
    help="A format for the largest photo.  [default: all]",
)
def main(seconds: int, large: tuple[str, ...]) -> None:
    pillow_heif.register_heif_opener()
    hand, table = ((kind, photo(kind, PIXELS_12, "jpeg")) for kind in ("hand", "table"))
    with tempfile.TemporaryDirectory() as name:
        set_tables(folder := Path(name))
        with serving(folder) as (night, server):
            peak_mb(server, "at the start")
            night.play(seconds, [hand, hand, table] * 2)
            click.echo(f"{'':12}{'answered':>9}{'during photos':>15}{'their p95 ms':>14}")
            p95 = {kind: p95_while_reading(night, kind) for kind in ("poll", "scoreboard", "hand", "photo")}
            ordinary = peak = peak_mb(server, "after the night")
            for file_format in large:
                size = PIXELS_25 if file_format == "webp" else PIXELS_64
                night.send_photo("table", photo("table", size, file_format))
                peak = peak_mb(server, f"after the largest {file_format}")
        hands, photos = stored_tonight(folder)
    lost = (Counter(night.acknowledged) - hands).total() + max(0, len(night.answered["photo"]) - photos)
    doubled = hands.total() - len(hands)
    click.echo(f"Errors: {len(night.errors)}. Entries lost: {lost}. Stored twice: {doubled}.")
    for error, count in Counter(night.errors).items():
        click.echo(f"{count:6} x {error}")
    aims = {
        "no error and nothing lost": not (night.errors or lost or doubled),
        f"the scoreboard within {MOST_MS} ms": p95["scoreboard"] <= MOST_MS,
        f"under {ORDINARY_MB} MB in ordinary use": ordinary < ORDINARY_MB,
        f"under {MOST_MB} MB at the limits": peak < MOST_MB,
    }
    if missed := [aim for aim, met in aims.items() if not met]:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
