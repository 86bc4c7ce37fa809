import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest

from tests.clients import claims_for, joined_client
from tests.webapp.views.tenphase.playing import Table
from webapp import access

FORM = "application/x-www-form-urlencoded"
HAND = "/_/games/1/rounds/1/players/2/hand"


@pytest.fixture
def table(server):
    table = Table(joined_client(server.app), "Anna", "Ben")
    table.play(Anna="out")
    return table


@pytest.fixture
def joined(server, table):
    return {"Cookie": f"phase10-key={access.join_key(server.store)}", "Accept": "application/json"}


@pytest.fixture
def connect(server):
    def connected():
        link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
        link.connect()
        return links.enter_context(closing(link))

    with ExitStack() as links:
        yield connected


@pytest.fixture
def status(connect, joined):
    def ask(path, method="GET", link=None):
        link = link or connect()
        link.request(method, path, headers=joined)
        answer = link.getresponse()
        answer.read()
        return answer.status

    return ask


@pytest.fixture
def half_a_hand(server, connect, joined):
    """Sends 15 of 150 points."""

    def begin():
        link, body = connect(), f"key=slow&claims={claims_for(server.store, 1)}&points=150".encode()
        link.request("POST", HAND, body[:-1], {**joined, "Content-Type": FORM, "Content-Length": len(body)})
        return link

    return begin


def test_a_club_of_devices_keeps_its_connections(connect, status):
    links = [connect() for _ in range(140)]
    sockets = [link.sock for link in links]
    for _ in range(2):
        assert {status("/_/games/1/version", link=link) for link in links} == {200}
    assert [link.sock for link in links] == sockets


def test_slow_and_silent_devices_hold_up_nobody(table, connect, status, half_a_hand):
    slow = [half_a_hand() for _ in range(20)]
    for _ in range(20):
        connect()
    assert [status(path) for path in ("/games/1/board", "/_/games/1/version")] == [200, 200]
    assert table.client.send("/_/players/1/name", name="Anne").status_code == 200
    for link in slow:
        link.send(b"0")
    assert {link.getresponse().status for link in slow} == {200}
    assert table.totals["Ben"] == (150, 0)


def test_a_slow_form_does_not_hold_the_write_lock(table, connect, joined, status):
    link, body = connect(), b"name=Cy&name=Di"
    link.request("POST", "/_/games", body[:-1], {**joined, "Content-Type": FORM, "Content-Length": len(body)})
    assert status("/games/1/board") == 200
    assert table.enter("Ben", 30).status_code == 200
    link.send(b"i")
    assert link.getresponse().status == 200


@pytest.mark.parametrize("ending", ["hangs up", "falls silent"])
def test_a_form_that_was_cut_off_does_not_count(server, table, half_a_hand, capfd, ending):
    server.http.timeout = 0.5
    before, link = table.store.games.version(1), half_a_hand()
    if ending == "hangs up":
        link.sock.shutdown(socket.SHUT_WR)
    assert link.sock.recv(100) == b""
    assert (table.store.games.version(1), capfd.readouterr().err) == (before, "")


@pytest.mark.parametrize(("cookie", "expected", "words"), [(True, 413, "too large"), (False, 401, "QR code")])
def test_a_large_upload_that_is_not_wanted_still_gets_its_answer(connect, joined, cookie, expected, words):
    link, megabytes = connect(), 80
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": megabytes * 10**6}
    headers |= joined if cookie else {"Accept": "application/json"}
    link.request("POST", "/_/photos", (bytes(10**6) for _ in range(megabytes)), headers)
    answer = link.getresponse()
    assert (answer.status, words in json.load(answer)["message"]) == (expected, True)


@pytest.mark.parametrize(
    ("path", "method", "expected"),
    [
        ("/games/1/board", "HEAD", 200),
        ("/games/1/board", "POST", 405),
        ("/games/2/board", "GET", 404),
        ("/games//1/board", "GET", 308),
        ("/games/%FF/board", "GET", 404),
        (f"/games/{'9' * 5000}/board", "GET", 404),
    ],
    ids=["head", "post", "no game", "doubled slash", "no text", "endless number"],
)
def test_an_odd_address_is_answered(status, path, method, expected):
    assert status(path, method) == expected


def test_what_is_no_request_is_answered(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall(b"hello\r\n\r\n")
        assert b" 400 " in link.recv(100)
