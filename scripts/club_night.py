"""The devices of a club night, which ask a server on loopback what the pages would ask."""

import http.client
import io
import itertools
import random
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorer.tenphase import OUT, Close, Hand, Held, Rules, admit, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.services.games import create
from webapp.store import Store, open_store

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
                    self._ask("scoreboard", link, f"/games/{game}/board", headers)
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
