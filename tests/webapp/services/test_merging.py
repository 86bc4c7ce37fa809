"""Merging a backup into the live data."""

import io
import re
import secrets
import uuid
from dataclasses import replace
from pathlib import Path

import pytest

from scorer import Card
from scorer.kinds import KINDS
from scorer.numstop.kind import NUM_STOP
from scorer.sheets import read_sheet
from scorer.tenphase import Handicap, Rules
from scorer.tenphase.kind import TEN_PHASE
from tests.scorer.numstop.random_games import random_game
from tests.webapp.filling import GAMES, add_everything, add_game, contents, upload
from tests.webapp.views.tenphase.playing import Table
from vision.reading import Reading
from webapp.services import imports, merging, players
from webapp.services.backups import pack, restore
from webapp.services.games import create
from webapp.store import open_store
from webapp.store.photos import Confirmed
from webapp.store.statistics import records
from webapp.store.tables import SavedTable, TableSeat


@pytest.fixture
def tablet(tmp_path):
    """Its players' numbers differ from those at home."""
    with open_store(tmp_path / "tablet") as tablet:
        for name in ("Oma", "Clara", "Opa"):
            tablet.players.named(name)
        yield tablet


def backup_of(store):
    return b"".join(pack(store))


def merge(into, other, strangers=()):
    ticket = merging.receive(into, io.BytesIO(backup_of(other)))
    asked = {one.name: one.theirs for one in merging.namesakes(into, ticket)}
    merged = merging.merge(into, ticket, [asked[name] for name in strangers])
    return list(asked), merged.added, merged.continued, [game.id for game in merged.apart]


def play(store, file="tie-replayed.csv", **rules):
    """As at the table. Two sheets with the same rounds would be one game."""
    game = read_sheet((GAMES / file).read_bytes(), store.players.named, **({"phases": 2} | rules))
    setup, entries = TEN_PHASE.dump(game)
    game_id = store.games.create(TEN_PHASE.id, setup)
    for index, entry in enumerate(entries):
        store.games.append(game_id, f"{index}", lambda _, entry=entry: [TEN_PHASE.dump_entry(entry)])
    return game_id


def wins(store):
    return {one.name: (one.played, one.won) for one in records(store) if one.kind == "ten-phase"}


def standings(store, game_id):
    stored = store.games.get(game_id)
    results = KINDS[stored.kind].outcome(stored.game).results
    return [replace(result, player=stored.names[result.player]) for result in results]


def undo(store, game_id, key):
    store.games.undo(game_id, key, store.games.get(game_id).last)


def test_the_holidays_games_join_the_history_once_and_the_page_asks_about_names(client, store, tablet):
    add_everything(client, store)
    game = play(tablet)
    photo = tablet.photos.add(b"at the beach", (4, 3), "hand", Reading(), game)
    tablet.photos.confirm(photo, Confirmed({tablet.players.find("Ben"): ((None, Card(12)),)}))
    before = contents(store)

    page = upload(client, "/_/merges", "backup", backup_of(tablet)).text
    assert (re.findall("<legend><b>(.*?)<", page), contents(store)) == (["Clara", "Anna", "Ben"], before)
    assert "add as “Clara 2”" in page
    action = re.search('action="(/_/merges/.*?)"', page)[1]
    answers = {"stranger-2": "2", "stranger-4": "", "stranger-5": ""}
    assert "1 game was added" in client.post(action, data=answers, follow_redirects=True).text
    assert wins(store) == {"Ben": (2, 2), "Anna": (2, 0), "Clara": (1, 0), "Clara 2": (1, 0)}
    arrived = store.photos.get(photo)
    assert (arrived.game_id, list(arrived.confirmed.hands)) == (3, [store.players.find("Ben")])
    assert store.photos.path(arrived).read_bytes() == b"at the beach"

    after = contents(store)
    assert "no longer waiting" in client.post(action, data=answers, follow_redirects=True).text
    assert "no longer waiting" in client.get(action.removeprefix("/_")).text
    assert "here already" in upload(client, "/_/merges", "backup", backup_of(tablet)).text
    assert contents(store) == after
    assert list(store.folder.glob("restoring-*")) == []


def test_an_answer_holds_in_both_directions_and_through_a_new_name(store, tablet):
    for one in (store, tablet):
        play(one)
    assert merge(store, tablet, ["Ben"]) == (["Clara", "Anna", "Ben"], 1, 0, [])
    store.players.rename(store.players.find("Anna"), "Mum")
    assert merge(tablet, store) == ([], 1, 0, [])
    assert wins(tablet) == {"Ben": (1, 1), "Ben 2": (1, 1), "Anna": (2, 0), "Clara": (2, 0)}
    play(tablet)
    assert merge(store, tablet) == ([], 1, 0, [])
    assert wins(store) == {"Ben": (1, 1), "Ben 2": (2, 2), "Mum": (3, 0), "Clara": (3, 0)}


def test_a_game_goes_on_where_the_other_left_it_unless_both_played_on(store, tablet):
    add_game(store, "tie-replayed.csv", phases=2)
    merge(tablet, store)
    for key in "abc":
        undo(tablet, 1, key)
    assert merge(tablet, store) == ([], 0, 0, [])
    assert merge(store, tablet) == ([], 0, 1, [])
    assert standings(store, 1) == standings(tablet, 1)
    assert wins(store) == {}

    store.games.undo(1, "redo", store.games.get(1).last_undo)
    for key in "defgh":
        undo(tablet, 1, key)
    before = contents(store)
    assert merge(store, tablet) == ([], 0, 0, [1])
    assert contents(store) == before


def test_a_game_that_came_by_its_score_sheet_is_not_added_again(client, store, tablet):
    add_game(tablet, "tie-replayed.csv", phases=2)
    merge(store, tablet)
    sheet = client.get("/_/games/1/sheet.csv").data
    store.games.purge(1)
    upload(client, "/_/sheets", "sheet", sheet, key="sheet")
    assert store.games.count() == 1
    assert merge(store, tablet) == ([], 0, 0, [])


def bring(store, sheet, **rules):
    (game,) = imports.add_sheet(store, imports.Upload(sheet, "", rules, {"again": "1"}), secrets.token_hex(4))
    return game


def test_a_game_that_came_by_its_sheet_gets_the_rounds_and_the_end_that_it_lacks(client, store, tablet):
    table = Table(client, "Anna", "Ben")
    table.play(Anna="out", Ben=25)
    bring(tablet, client.get(f"/_{table.url}/sheet.csv").data)
    table.play(Anna=5, Ben="out")
    assert merge(store, tablet) == ([], 0, 0, [])
    assert merge(tablet, store) == ([], 0, 1, [])
    client.send(f"/_{table.url}/stop")
    assert merge(tablet, store) == ([], 0, 1, [])
    assert (standings(tablet, 1), wins(tablet)) == (standings(store, 1), {"Anna": (1, 1), "Ben": (1, 0)})


def test_a_merged_player_neither_returns_nor_keeps_rounds_out(client, store, tablet):
    first, _ = Table(client, "Mamie", "Ben"), Table(client, "Oma", "Cy")
    merge(tablet, store)
    players.merge(tablet, *map(tablet.players.find, ("Mamie", "Oma")))
    first.play(Mamie="out", Ben=25)
    Table(client, "Mamie", "Cy")
    assert merge(tablet, store) == ([], 1, 1, [])
    assert list(tablet.players.with_games().values()) == ["Ben", "Cy", "Oma"]
    assert [(one.player, one.total) for one in standings(tablet, 1)] == [("Oma", 0), ("Ben", 25)]
    assert merge(store, tablet) == ([], 0, 0, [])


def test_a_pad_that_was_imported_in_both_places_counts_once_and_can_go_on(client, store, tablet):
    pad = b"Ann,Bob\n0,5\n10,0\n0,15"
    bring(store, pad), bring(tablet, pad.replace(b"Ann", b"Annie"))
    assert merge(tablet, store) == ([], 0, 0, [])
    for player, fields in ((1, {"cards": "out"}), (2, {"points": 5})):
        client.send(f"/_/games/1/rounds/4/players/{player}/hand", **fields)
    assert merge(tablet, store) == ([], 0, 1, [])
    bring(store, pad)
    assert merge(tablet, store) == ([], 1, 0, [])


def test_any_other_table_is_added_to_and_never_overwritten(store, tablet):
    for own, phase in ((store, "set3"), (tablet, "run4")):
        own.phase_lists.save("Ours", [phase])
    tablet.phase_lists.save("Holiday", ["run5"])
    tablet.decisions.set("mattel-2018", "stock-empty", "Shuffle")
    merge(store, tablet)
    assert store.phase_lists.all() == {"Holiday": ["run5"], "Ours": ["set3"]}
    assert store.decisions.of("mattel-2018") == {"stock-empty": "Shuffle"}


def test_a_game_in_either_bin_stays_there(store, tablet):
    for _ in range(2):
        add_game(tablet, "tie-replayed.csv", phases=2)
    tablet.games.delete(2)
    assert merge(store, tablet) == ([], 1, 0, [])
    store.games.delete(1)
    undo(tablet, 1, "played on")
    assert (merge(store, tablet), store.games.count()) == (([], 0, 0, []), 0)


def test_photos_push_out_none_that_is_here(client, store, tablet):
    store.photos.set_cap(1)
    own = store.photos.add(bytes(800_000), (4, 3), "hand", Reading(), None)
    store.photos.confirm(own, Confirmed({}))
    game = add_game(tablet, "game-00.csv")
    photos = [tablet.photos.add(bytes(300_000), (4, 3), "hand", Reading(), game) for _ in range(2)]
    for photo in photos:
        tablet.photos.confirm(photo, Confirmed({}))
    assert "1 photo did not fit" in upload(client, "/_/merges", "backup", backup_of(tablet)).text
    assert {photo.id for photo in store.photos.recent(9, 0)} == {own, photos[-1]}


def test_a_bad_file_changes_nothing_and_one_of_the_first_release_is_added(client, store):
    backup = Path(__file__).with_name("backup-0.1.0.zip").read_bytes()
    refused = upload(client, "/_/merges", "backup", backup[:-40])
    assert (refused.status_code, "damaged or cut off" in refused.text) == (422, True)
    assert (store.games.count(), list(store.folder.glob("restoring-*"))) == (0, [])
    assert "2 games were added" in upload(client, "/_/merges", "backup", backup).text
    assert wins(store) == {"Anna": (1, 0), "Ben": (1, 1), "Clara": (1, 0)}


def test_random_games_of_num_stop_arrive_as_they_stood(store, tablet):
    for name in "ABCDEFGH":
        store.players.named(name)
        tablet.players.named(name.lower() * 2)
    for seed in range(8):
        create(tablet, NUM_STOP, list(random_game(seed))[-1][0])
    assert merge(store, tablet) == ([], 8, 0, [])
    assert all(standings(store, game) == standings(tablet, game) for game in range(1, 9))


@pytest.mark.parametrize(("kind", "folder"), [(TEN_PHASE, "tenphase"), (NUM_STOP, "numstop")])
def test_a_kind_lists_every_field_that_holds_a_player(kind, folder):
    source = (Path(__file__).parents[3] / "scorer" / folder / "entries.py").read_text(encoding="utf-8")
    stored = source.partition("\nEntry = ")[0]
    assert set(re.findall(r"^    (\w+): .*PlayerId", stored, re.MULTILINE)) == kind.player_keys - {"players"}


def test_a_saved_table_survives_a_merge_and_a_restore(store, tmp_path):
    def seen(own):
        (table,) = own.tables.all()
        games = {uid for game, uid in own.games.ids().items() if own.tables.of_game(game)}
        return table.name, table.rules, [(seat.name, seat.handicap) for seat in table.seats], games

    with open_store(tmp_path / "tablet") as tablet, open_store(tmp_path / "new") as new:
        store.players.named("Somebody")
        play(tablet)
        seats = [
            TableSeat(tablet.players.named(name), name, Handicap(1))
            for name in ("Ben", "Mia", "Anna", "Clara")
        ]
        tablet.tables.save(SavedTable(str(uuid.uuid4()), "Sunday", Rules(phases=5), seats))
        players.merge(tablet, tablet.players.find("Ben"), tablet.players.named("Benno"))
        for _ in range(2):
            merge(store, tablet)
        restore(new, io.BytesIO(backup_of(store)))
        assert seen(new) == seen(store) == seen(tablet)
        assert [len(part) for part in seen(new)[2:]] == [4, 1]
