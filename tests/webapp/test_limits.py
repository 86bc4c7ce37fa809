"""One step past a limit in the manual's table is refused in words that name it, and changes nothing."""

import http.client
import io
import re
import threading
import zipfile
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import pytest
from PIL import Image

from tests.clients import joined_client
from tests.pictures import encoded, grey_jpeg, picture_of
from tests.webapp.filling import contents
from tests.webapp.views.tenphase.playing import Table

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "your-data.md"
HEADER = b"round,player,cards\n"
COMPLAINT = re.compile(r'<p class="(?:lead|note bad|note warn)"[^>]*>(.*?)</p>', re.DOTALL)
HAND = "/_/games/1/rounds/1/players/1/hand"


def stated():
    table = MANUAL.read_text(encoding="utf-8").partition("## Limits")[2]
    rows = re.findall(r"^\| (.+?) \| ([\d,]+)[^|]* \|$", table, re.MULTILINE)
    return {what: int(most.replace(",", "")) for what, most in rows}


def file_to(url, field, client, data):
    return client.send(url, **{field: (io.BytesIO(data), "file")})


photo, sheet = partial(file_to, "/_/photos", "photo"), partial(file_to, "/_/sheets", "sheet")
restore = partial(file_to, "/_/restore", "backup")


@cache
def zip_of(files, stated_bytes=0):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for number in range(files):
            packed.writestr(f"photos/{number:x}.jpg", b"")
        packed.filelist[0].file_size = stated_bytes
    return buffer.getvalue()


def names(count):
    return [f"P{number}" for number in range(count)]


def rounds(count):
    return HEADER + "".join(f"{number},A,out\n{number},B,W\n" for number in range(1, count + 1)).encode()


def own_list(client, phases):
    return client.send("/_/phase-lists", name="Ours", phase=phases)


def num_stop(client, **fields):
    return client.send("/_/num-stop", **{"name": names(2), "rounds": 1, **fields})


ONE_MORE = {
    "A photo's file": lambda client, most: photo(client, bytes(most * 1024**2 + 1)),
    "A photo's size": lambda client, most: photo(
        client, encoded(Image.new("1", (most * 100, 10_001)), "PNG")
    ),
    "A WebP's size": lambda client, most: photo(
        client, encoded(Image.new("L", (most * 100, 10_001)), "WEBP", lossless=True, method=0, quality=0)
    ),
    "A JPEG's size": lambda client, most: photo(client, grey_jpeg(most * 100, 10_001)),
    "A score sheet's file": lambda client, most: sheet(client, HEADER.ljust(most * 10**6 + 1)),
    "A score sheet's rows": lambda client, most: sheet(client, HEADER + b"1,A,out\n" * (most + 1)),
    "A score sheet's columns": lambda client, most: sheet(client, b"A," * (most + 1)),
    "A score sheet's games": lambda client, most: sheet(client, b"A,B,Winner\n" + b"5,10,A\n" * (most + 1)),
    "A backup, unpacked": lambda client, most: restore(client, zip_of(1, most * 10**9 + 1)),
    "A backup's number of files": lambda client, most: restore(client, zip_of(most + 1)),
    "A name": lambda client, most: client.send("/_/players/1/name", name="x" * (most + 1)),
    "A question": lambda client, most: client.get("/rules", query_string={"q": "x" * (most + 1)}),
    "A table's decision": lambda client, most: client.send(
        "/_/rules/stock-empty/decision", text="x" * (most + 1)
    ),
    "Players in a game": lambda client, most: client.send("/_/games", name=names(most + 1)),
    "Rounds in a game": lambda client, most: sheet(client, rounds(most + 1)),
    "Cards in a hand": lambda client, most: client.send(HAND, cards="W " * (most + 1)),
    "Points in a hand": lambda client, most: client.send(HAND, points=most + 1),
    "A stake or forfeit": lambda client, most: client.send("/_/games", name=names(2), stake=most + 1),
    "Phases in your own list": lambda client, most: own_list(client, ["set3"] * (most + 1)),
    "Groups in a phase": lambda client, most: own_list(client, ["+".join(["set2"] * (most + 1))]),
    "Cards in a phase check": lambda client, most: client.get(
        "/check", query_string={"phase": 1, "cards": "R7 " * (most + 1)}
    ),
    "Num Stop: players": lambda client, most: num_stop(client, name=names(most + 1)),
    "Num Stop: rounds": lambda client, most: num_stop(client, rounds=most + 1),
    "Num Stop: turns in a round": lambda client, most: num_stop(client, turns=most + 1),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("what", ONE_MORE)
def test_past_a_limit(client, store, what):
    Table(client, "Anna", "Ben")
    before, most = contents(store), stated()[what]
    answer = ONE_MORE[what](client, most)
    words = answer.json["message"] if answer.is_json else " ".join(COMPLAINT.findall(answer.text))
    assert re.search(rf"\b{most}\b", words.replace(",", ""))
    assert contents(store) == before


def test_a_backups_file_past_its_limit_is_refused_before_it_is_sent(server):
    most = stated()["A backup's file"] * 10**9
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        link.request("POST", "/_/restore", headers={"Content-Length": str(most + 1)})
        answer = link.getresponse()
        assert (answer.status, "exceeds the maximum" in answer.read().decode()) == (413, True)


def test_a_photo_beyond_the_queue_is_asked_to_wait_and_then_read(app, client):
    most, go_on = stated()["Photos waiting to be read"], threading.Event()
    picture, started = picture_of("R7"), threading.Event()
    with ThreadPoolExecutor(most + 1) as pool:
        pool.submit(app.extensions["reader"].run, lambda _reader: (started.set(), go_on.wait(60)))
        assert started.wait(60)
        sent = [pool.submit(photo, joined_client(app), picture) for _ in range(most)]
        (refused,), waiting = wait(sent, return_when=FIRST_COMPLETED)
        go_on.set()
    assert "Many photos are waiting" in refused.result().json["message"]
    assert {one.result().status_code for one in waiting} | {photo(client, picture).status_code} == {200}
