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

from scorer._game import OUT, Close, Hand, Held, Rules, admit, start
from webapp._core.factory import open_store
from webapp._tenphase.games import create, load

GAMES, DEVICES, PLAYERS, ROUNDS_PLAYED = range(1, 21), 7, range(1, 7), 10
POLL_SECONDS, HAND_SECONDS, PHOTO_SECONDS = 1, 10, 10

Entered = tuple[int, int, int]
"""A game, a round and a player."""


def held(number: int, player: int) -> Held:
    return OUT if player == PLAYERS[number % len(PLAYERS)] else Held.of_points(150)


def set_tables(folder: Path) -> None:
    with open_store(folder) as store, store.writing():
        game = start(Rules(), {store.players.named(f"P{player}"): f"P{player}" for player in PLAYERS})
        for number in range(1, ROUNDS_PLAYED + 1):
            hands = (Hand(number, player, held(number, player)) for player in PLAYERS)
            game = admit(game, *hands, Close(number))
        for _ in GAMES:
            create(store, game)


def stored_tonight(folder: Path) -> tuple[Counter[Entered], int]:
    """The hands, and the number of photos."""
    with open_store(folder) as store:
        hands = Counter(
            (game.id, entry.round, entry.player)
            for game in filter(None, map(store.games.get, GAMES))
            for entry in load(game, store).entries
            if isinstance(entry, Hand) and entry.round > ROUNDS_PLAYED
        )
        return hands, store.db.table("photos").count


class Night:
    def __init__(self, port: int, key: str) -> None:
        self._port, self._key, self._end = port, key, 0.0
        self.answered: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        """When each request began and ended, by its kind."""
        self.errors: list[str] = []
        self.acknowledged: list[Entered] = []

    def play(self, seconds: float, photos: Sequence[tuple[str, bytes]]) -> None:
        chance, self._end = random.Random(1), time.monotonic() + seconds
        with ThreadPoolExecutor(len(GAMES) * (DEVICES + 1) + len(photos)) as pool:
            jobs = [pool.submit(self._camera, kind, photo, self._end - seconds) for kind, photo in photos]
            for game in GAMES:
                jobs += [pool.submit(self._device, game, chance.random()) for _ in range(DEVICES)]
                jobs.append(pool.submit(self._table, game, POLL_SECONDS + chance.random() * HAND_SECONDS))
        for job in jobs:
            job.result()

    def send_photo(self, kind: str, photo: bytes) -> None:
        boundary, body = encode_multipart({"kind": kind, "photo": FileStorage(io.BytesIO(photo), "photo")})
        self._post("photo", "/_/photos", body, f'multipart/form-data; boundary="{boundary}"')

    def _device(self, game: int, wait: float) -> None:
        known = None
        with closing(self._connect()) as link:
            while self._goes_on(wait):
                tag = self._ask("poll", link, f"/_/games/{game}/version", {"If-None-Match": known or '""'})
                if known and tag != known:
                    self._ask("scoreboard", link, f"/games/{game}/board", {})
                known, wait = tag, POLL_SECONDS

    def _table(self, game: int, wait: float) -> None:
        for number in itertools.count(ROUNDS_PLAYED + 1):
            for player in PLAYERS:
                if not self._goes_on(wait):
                    return
                path = f"/_/games/{game}/rounds/{number}/players/{player}/hand"
                body = f"key={number}-{player}&points={held(number, player).points}".encode()
                if self._post("hand", path, body, "application/x-www-form-urlencoded"):
                    self.acknowledged.append((game, number, player))
                wait = HAND_SECONDS

    def _camera(self, kind: str, photo: bytes, began: float) -> None:
        for due in itertools.count(began + 2 * POLL_SECONDS, PHOTO_SECONDS):
            if not self._goes_on(due - time.monotonic()):
                return
            self.send_photo(kind, photo)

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
        began, headers = time.monotonic(), {"Cookie": f"phase10-key={self._key}", **headers}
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
