import http.client
import itertools
import multiprocessing
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from urllib.parse import urlencode

import pytest

from scorer.tenphase import Hand, Rules, start
from scorer.tenphase.kind import TEN_PHASE
from tests.clients import claims_for
from tests.processes import free_port
from tests.webapp import serving
from webapp import access
from webapp.services.games import create
from webapp.store import open_store

KILLS = 20
CLIENTS = 6
ROUNDS = 9


class Phone:
    """Enters hands one after another and, as the outbox does, repeats each until it is acknowledged."""

    def __init__(self, port, key, games, claims):
        self.port, self.key, self.games, self.claims = port, key, games, claims
        self.acknowledged = []
        self.retries = 0

    def play(self, stop, answered):
        for game, number, player in itertools.product(self.games, range(1, ROUNDS + 1), (1, 2)):
            if stop.is_set():
                return
            fields = {"key": f"{number}-{player}", "points": (number % 4 + 1) * 5 if player == 2 else 0}
            fields["claims"] = self.claims[game]
            while not self._post(f"/_/games/{game}/rounds/{number}/players/{player}/hand", fields):
                time.sleep(0.01)
            self.acknowledged.append((game, number, player, fields["points"]))
            answered.set()

    def _post(self, path, fields):
        headers = {"Cookie": f"phase10-key={self.key}", "Content-Type": "application/x-www-form-urlencoded"}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("POST", path, urlencode(fields), headers)
            status = connection.getresponse().status
        except ConnectionRefusedError:
            return False
        except (ConnectionError, http.client.HTTPException):
            self.retries += 1
            return False
        finally:
            connection.close()
        assert status == 200
        return True


@pytest.mark.slow
@pytest.mark.skipif("forkserver" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_every_acknowledged_entry_outlives_sigkill_and_none_counts_twice(data):
    with open_store(data) as store, store.writing():
        game = start(Rules(), {store.players.named(name): name for name in ("Anna", "Ben")})
        games = [create(store, TEN_PHASE, game) for _ in range(CLIENTS * 15)]
        key, claims = access.join_key(store), {game: claims_for(store, game) for game in games}
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([serving.__name__])
    chance, stop, answered = random.Random(7), threading.Event(), threading.Event()

    port = free_port()
    with ThreadPoolExecutor(CLIENTS) as pool:
        phones = [Phone(port, key, games[seat::CLIENTS], claims) for seat in range(CLIENTS)]
        playing = [pool.submit(phone.play, stop, answered) for phone in phones]
        for kills in range(KILLS + 1):
            server = processes.Process(target=serving.serve, args=(data, port), daemon=True)
            answered.clear()
            server.start()
            if kills < KILLS:
                answered.wait(10)
                time.sleep(chance.uniform(0, 0.03))
            else:
                stop.set()
                wait(playing)
            server.kill()
            server.join()
        for one in playing:
            one.result()

    with open_store(data) as store:
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = [
            (game, entry.round, entry.player, entry.held.points)
            for game in games
            for entry in store.games.get(game).game.entries
            if isinstance(entry, Hand)
        ]
    assert stored == sorted(hand for phone in phones for hand in phone.acknowledged)
    assert sum(phone.retries for phone in phones) >= KILLS
