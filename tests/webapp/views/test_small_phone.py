"""The longest names push nothing off a screen of 360 px, and nothing covers the keypad."""

import pytest

from scorer.names import MAX_NAME
from tests.clients import joined_client
from tests.webapp.views.numstop import tables as num_stop
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.screens import Screen
from tests.webapp.views.tenphase.staged import cluster, stage

pytestmark = pytest.mark.browser

SIZE = (360, 640)
NAMES = [letter + "w" * (MAX_NAME - 1) for letter in "ABC"]

STICKING_OUT = """() => {
    const clips = (box) => box && (getComputedStyle(box).overflowX !== "visible" || clips(box.parentElement));
    const wider = (box) => box.matches("dialog[open], .button") && box.scrollWidth > box.clientWidth + 1;
    const outside = ({ left, right, width }) => width > 1 && (left < 0 || right > innerWidth);
    const stickingOut = () => [...document.querySelectorAll("body *")]
        .filter((box) => wider(box) || (outside(box.getBoundingClientRect()) && !clips(box.parentElement)))
        .map((box) => box.outerHTML.slice(0, 120));
    const found = stickingOut();
    for (const dialog of document.querySelectorAll("#who, .ns-dialog")) {
        dialog.showModal();
        found.push(...stickingOut());
        dialog.close();
    }
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page");
    return [...new Set(found)].slice(0, 4);
}"""
COVERED = """() => [...document.querySelectorAll("[data-digit], [data-erase], [data-key]")].filter((key) => {
    const { x, width, bottom } = key.getBoundingClientRect();
    return !key.contains(document.elementFromPoint(x + width / 2, bottom - 3));
}).map((key) => key.textContent)"""


def faults_of(page, *paths):
    found = {path: page.goto(path).ok and page.evaluate(STICKING_OUT) for path in paths}
    return {path: faults for path, faults in found.items() if faults != []}


def test_the_longest_names_fit_every_page_of_phase_10(server, device):
    client, (a, b, c) = joined_client(server.app), NAMES
    over = Table(client, *NAMES, edition="dix-marches", phases=1, stake=10)
    over.play(**{a: "out", b: 200, c: 205})
    table = Table(client, *NAMES, "Dirk", table=NAMES[0])
    table.play(**{a: "out", b: 5, c: 250}, Dirk=5)
    client.send(f"/_{table.url}/rounds/2/leave", player=table.player(c))
    client.send(f"/_{table.hand_url(b)}/laid", laid=1)
    page = device(SIZE, "de")
    owner = server.store.identities.uid("players", table.player(a))
    page.context.add_cookies([{"name": "phase10-player", "value": owner, "url": server.url}])
    check = f"/check?game={table.id}&player="
    paths = [
        *("/home", "/new", "/history", "/players", f"/players/{table.player(a)}"),
        *(f"{over.url}/board", f"{table.url}/board", f"{table.url}/players", f"{table.url}/sheet"),
        *(f"{table.hand_url(b)}/phase", f"{table.url}/changes", "/how-to-play"),
        *(f"{check}0", f"{check}{table.player(a)}&cards=7+7+7+1+2+3+4"),
        f"{check}{table.player(b)}&cards=1+1+1+2+2+2",
        f"/rules/skip-placement?game={table.id}",
    ]
    assert faults_of(page, *paths) == {}


def test_the_longest_names_fit_every_page_of_num_stop(server, device):
    client = joined_client(server.app)
    cards = num_stop.Table(client, server.store, NAMES, turn="card").play("Ana red3")
    totals = num_stop.Table(client, server.store, NAMES, entry="totals").play("Ana =12")
    over = num_stop.Table(client, server.store, NAMES)
    over.send("settings", do="stop")
    paths = [cards.url, totals.url, over.url, f"{cards.url}/settings", f"{cards.url}/history"]
    assert faults_of(device(SIZE, "de"), *paths, f"/_{totals.url}/turns/0") == {}


@pytest.mark.parametrize("size", [SIZE, (390, 781)])
def test_the_longest_names_fit_the_round_sheet_and_leave_every_key_free(server, device, size):
    table = Table(joined_client(server.app), *NAMES)
    table.play(**{NAMES[0]: "out"})
    page = device(size, "de")
    page.goto(f"{table.url}/board#round=1")
    for cards in ("R1 R2", "B1 B2 B3 B4 B5"):
        Screen(page).receives(stage(table, cluster(cards)))
    page.locator(".objection").wait_for()
    page.locator(".who").last.tap()
    page.locator(".hand.open").wait_for()
    assert (page.evaluate(STICKING_OUT), page.evaluate(COVERED)) == ([], [])
