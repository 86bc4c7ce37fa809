"""Leads a browser through every screen of the app, in any language."""

import time

from scorer.names import MAX_NAME
from tests.clients import joined_client
from tests.webapp.filling import GAMES, add_game, upload
from tests.webapp.views.numstop import tables as num_stop
from tests.webapp.views.referee.readings import stored_photo
from tests.webapp.views.tenphase.drafting import confirm
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.screens import Screen
from tests.webapp.views.tenphase.staged import cluster, seen, stage, unknown
from webapp.services.backups import pack
from webapp.services.reader import offer_once
from webapp.store import open_store

LONGEST = [letter + "w" * (MAX_NAME - 1) for letter in "AB"]
TWELVE = [*LONGEST, "Maximilian", "Oma Ruth", "Eva", "Finn", "Gus", "Hanna", "Ida", "Jo", "Kim", "Lea"]


def tour(server, page):
    """Gives each screen's name while the page shows it."""
    server.start_https()
    client, store = joined_client(server.app), server.store

    def visit(path, *dialogs):
        page.goto(path)
        page.locator("body[data-loaded]").wait_for()
        yield path
        for dialog in dialogs:
            page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
            yield f"{path} {dialog}"
            page.keyboard.press("Escape")

    def delete(game_id):
        # A page whose game is gone would leave by itself, and cancel the next visit.
        page.goto("about:blank")
        client.send(f"/_/games/{game_id}/delete")

    def visit_all(*paths):
        for path in paths:
            yield from visit(path)

    yield from visit_all("/home", "/new", "/history")

    cards = num_stop.Table(client, store, ["Ana", "Ben", LONGEST[0]], turn="card").play("Ana red3")
    totals = num_stop.Table(client, store, ["Ana", "Ben", LONGEST[0]], entry="totals").play("Ana =12")
    yield from visit(cards.url, "ns-malus", "ns-other")
    yield from visit_all(
        totals.url, f"{cards.url}/settings", f"{totals.url}/history", f"/_{cards.url}/turns/0"
    )
    totals.send("settings", do="stop")
    yield from visit_all(totals.url, "/num-stop/new")
    delete(cards.id)

    crowd = Table(client, *TWELVE, edition="dix-marches", phases=2, stake=10)
    crowd.play(**{TWELVE[0]: "out", TWELVE[1]: 5}, **dict.fromkeys(TWELVE[2:], 200))
    client.send(f"/_{crowd.url}/rounds/2/leave", player=crowd.player("Lea"))
    yield from visit(f"{crowd.url}/board", "who")
    yield from visit_all(*(f"{crowd.url}/{name}" for name in ("players", "changes", "table")))
    yield from visit_all(f"/check?game={crowd.id}", f"/rules/skip-placement?game={crowd.id}")
    crowd.play(**{TWELVE[0]: "out"})
    page.goto(f"{crowd.url}/board#round=2&player={crowd.player(TWELVE[1])}")
    Screen(page).receives(stage(crowd, cluster("B1 B2 B3 B4 B5")))
    page.locator(".objection").wait_for()
    yield "the round sheet of twelve"
    crowd.play(**dict.fromkeys(TWELVE[1:-1], 200))
    yield from visit_all(f"{crowd.url}/board", f"{crowd.url}/sheet")

    tie = Table(client, "Anna", "Ben", "Oma", phases=2)
    tie.play(Anna="out", Ben=5, Oma=200)
    tie.play(Ben="out", Anna=5, Oma=200)
    yield from visit(f"{tie.url}/board")
    tie.play(Ben="out")
    over = add_game(store, "game-05.csv")
    yield from visit(f"/games/{over}/board")
    page.locator("[data-open=picture]").tap()
    page.locator("#picture img").wait_for()
    yield "the picture to keep"
    yield from visit(f"/games/{over}/sheet")

    free = Table(client, "Anna", "Ben", edition="masters-2001")
    yield from visit_all(f"{free.url}/board", f"{free.hand_url('Ben')}/phase")
    anna = free.player("Anna")
    yield from visit(f"/check?game={free.id}&player={anna}&hand=1&cards=7+7+1+1+2+3+9+12+S+11")
    delete(free.id)
    master = Table(client, "Anna", "Ben", edition="ravensburger-master", handicap=["", "ahead:2"])
    yield from visit(f"/check?game={master.id}&player={anna}&cards=7+7+1+1+W1-6+KEEP")
    page.locator("#row .face").first.tap()
    yield "the card picker"
    delete(master.id)

    easy = Table(client, "Anna", "Oma", "Mia", table="Holiday", no_points=1, ordinary_cards=1, mercy=2)
    client.send(f"/_{easy.url}/changes", phases=4, **{"from": 1})
    client.send(f"/_{easy.hand_url('Mia')}/laid", laid=1)
    client.send(f"/_{easy.url}/finish-by", at=time.strftime("%H:%M"))
    yield from visit(f"{easy.url}/board", "needs-1-set3+set3")
    yield from visit_all(f"{easy.url}/changes", f"{easy.url}/rounds/1", f"/how-to-play?game={easy.id}")
    yield from visit_all(f"/rules?game={easy.id}", f"/check/add?game={easy.id}&cards=B10+R11+B12&add=R1")

    children = ["", "", "", "list:ready-made/children"]
    table = Table(client, "Anna", "Ben", "Oma", "Mia", table="Family", phases=3, handicap=children)
    yield from visit(f"{table.url}/board", "menu", "settings")
    table.play(Anna="out", Oma=200, Mia=10)
    yield from visit(f"{table.url}/board")
    confirm(table, "Ben", stage(table, cluster("R1")))
    yield from visit_all(f"{table.url}/board", f"{table.url}/players/{anna}")
    table.play(Ben="out")
    page.goto(f"{table.url}/board#round=2")
    for reading in (cluster("R1 B7 W"), (seen("R1", maybe=["R11"]),)):
        photo = stage(table, reading, unknown=() if reading[1:] else (unknown(),))
        offer_once(store, photo)
        Screen(page).receives(photo)
        page.locator("#sheet-latest .aside" if reading[1:] else ".question").first.wait_for(state="attached")
        yield f"the round sheet with {len(reading)} read"
    for way in ("camera", "table"):
        page.locator(f"[data-use={way}]").tap()
        yield f"the round sheet: {way}"
    page.goto(f"{table.url}/board#fix=1&player={table.player('Ben')}")
    page.locator(".hand.open .enlargeable").tap()
    yield "a photo, enlarged"
    page.keyboard.press("Escape")
    yield "fixing a round"

    yield from visit("/home")
    page.get_by_role("form", name="Family").locator("button").tap()
    page.locator("#ask[open]").wait_for()
    yield "a question"
    with open_store(server.data.with_name("other")) as other:
        add_game(other, "tie-replayed.csv", phases=2)
        waiting = upload(client, "/_/merges", "backup", b"".join(pack(other))).request.path
    doubt = stored_photo(store, "R7 G7 B7 / R6|R9 G9 B9")
    yield from visit_all(
        *(
            f"/tables/{store.tables.of_game(table.id)}",
            "/phase-lists",
            "/history",
            "/players",
            f"/players/{anna}",
        ),
        *("/bin", "/data", waiting, "/final-scores", "/photos", "/lessons", "/box", "/cheat-sheet"),
        *("/help", "/host", "/invite", "/live-camera", "/self-test", "/join/out-of-date", "/nowhere"),
        *(f"/check?phase=1&photo={doubt}", f"/check?player={anna}&cards=7+7+7+1+2+3+4"),
        "/rules?q=where+does+the+skip+go+with+5+6+7",
    )
    yield from visit("/import")
    page.locator("[type=file]").set_input_files(GAMES / "tie-replayed.csv")
    page.locator("#reading").wait_for()
    yield "an import's preview"

    owner = store.identities.uid("players", table.player("Mia"))
    page.context.add_cookies([{"name": "phase10-player", "value": owner, "url": server.url}])
    table.undo()
    yield from visit(f"{table.url}/board")
