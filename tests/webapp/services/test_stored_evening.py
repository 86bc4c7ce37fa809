"""Release 0.2.0 made this database and this backup, with all of its migrations. Never make them again."""

import shutil
from pathlib import Path

from scorer.sheets import read_sheet, write_sheet
from tests.scorer.tenphase.playing import each
from tests.webapp.filling import upload
from webapp.store import DATABASE, open_store
from webapp.store.statistics import records

HERE = Path(__file__).parent


def assert_whole(store):
    eased, master = (store.games.get(game_id).game for game_id in (1, 2))
    assert (each(eased, "name"), each(eased, "total")) == (["Oma", "Mia", "Ben"], [120, 30, 0])
    assert (each(eased, "completed"), eased.player(3).handicap.head_start) == ([0, 1, 3], 2)
    assert [str(eased.rules_for(player).phase(1)) for player in (1, 2)] == ["set3+set3", "set2+set2"]
    assert [(one.name, one.won_with_handicap) for one in records(store) if one.won] == [("Ben", 1)]

    edition = master.rules.edition
    assert (edition.id, edition.points.skip, edition.runs_wrap) == ("ravensburger-master", 15, True)
    assert (each(master, "total"), master.current.number) == ([25, 25], 3)
    assert each(read_sheet(write_sheet(master)), "completed") == [2, 2]
    (photo,) = store.photos.confirmed()
    assert {source: str(one.card) for source, one in store.lessons.all().items()} == {photo.key(1): "W7-12"}
    assert store.phase_lists.all() == {"Oma’s": ["colour-set2", "even-or-odd4"]}

    assert (store.games.get(3), [game.title for game in store.games.binned()]) == (None, ["Fundex Classic"])
    store.games.bring_back(3)
    assert each(store.games.get(3).game, "total") == [30, 0]


def test_the_database_opens_with_its_handicaps_edition_lesson_and_bin(data):
    data.mkdir()
    shutil.copy(HERE / "evening-0.2.0.db", data / DATABASE)
    with open_store(data) as store:
        assert_whole(store)


def test_the_backup_brings_the_same_and_the_photo(client, store):
    assert (
        upload(client, "/_/restore", "backup", (HERE / "evening-0.2.0.zip").read_bytes()).status_code == 200
    )
    assert_whole(store)
    assert store.photos.path(*store.photos.confirmed()).read_bytes().startswith(b"\xff\xd8")
