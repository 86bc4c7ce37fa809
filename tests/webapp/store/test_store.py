import copy
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from scorer import RuleError
from scorer.games import Outcome, Result
from scorer.kinds import KINDS
from webapp.store import DATABASE, StoreError, open_store, prepare
from webapp.store.migrations import migrations

TALLY = SimpleNamespace(
    load=lambda setup: 0,
    load_entry=lambda number: number,
    replay=lambda total, numbers: total + sum(numbers),
    players=lambda total: [1],
    named=lambda total, names: total,
    outcome=lambda total: Outcome("Tally", False, 1, (Result(1, total),)),
)
"""A kind of game whose entries are numbers to add up."""


@pytest.fixture
def tally(data, monkeypatch):
    monkeypatch.setitem(KINDS, "tally", TALLY)
    with open_store(data) as store:
        store.players.named("Anna")
        store.games.create("tally", {})
        yield store


def test_a_key_counts_once_even_after_an_undo(tally):
    assert [tally.games.append(1, "a", lambda game: [5]) for _ in range(2)] == [True, False]
    tally.games.undo(1, "b", last=1)
    tally.games.undo(1, "b", last=1)
    assert not tally.games.append(1, "a", lambda game: [5])
    assert (tally.games.get(1).entries, tally.games.version(1)) == ((), 2)


def test_a_redo_brings_steps_back_in_order_until_something_new_is_entered(tally):
    def take_back(key, row):
        tally.games.undo(1, key, getattr(tally.games.get(1), row))
        return tally.games.get(1)

    tally.games.append(1, "a", lambda game: [5])
    tally.games.append(1, "b", lambda game: [6, 7])
    assert take_back("c", "last").undone_step == (6, 7)
    assert take_back("d", "last").entries == ()
    with pytest.raises(RuleError, match="stale"):
        tally.games.undo(1, "out of order", last=3)
    assert take_back("e", "last_undo").entries == (5,)
    assert take_back("f", "last_undo").entries == (5, 6, 7)
    shown = take_back("g", "last").last_undo
    tally.games.append(1, "h", lambda game: [8])
    with pytest.raises(RuleError, match="stale"):
        tally.games.undo(1, "too late", shown)
    assert (tally.games.get(1).entries, tally.games.get(1).undone_step) == ((5, 8), ())


def test_undo_takes_back_a_whole_step_and_only_the_one_that_was_shown(tally):
    tally.games.append(1, "a", lambda game: [5])
    tally.games.append(1, "b", lambda game: [10, 15])
    with pytest.raises(RuleError, match="stale"):
        tally.games.undo(1, "c", last=1)
    tally.games.undo(1, "d", last=2)
    assert tally.games.get(1).entries == (5,)
    assert tally.games.recent(1)[0].results[0].total == 5
    assert tally.db["entries"].count == 3


def test_an_entry_that_does_not_replay_is_not_stored(tally):
    with pytest.raises(TypeError):
        tally.games.append(1, "a", lambda game: ["five"])
    assert tally.games.version(1) == 0


def test_writers_at_once_each_see_all_that_came_before(tally, data):
    def write(writer):
        with open_store(data) as own:
            for turn in range(10):
                own.games.append(1, f"{writer}-{turn}", lambda game: [len(game.entries)])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert tally.games.get(1).entries == tuple(range(60))


def test_a_new_game_never_gets_the_id_of_a_deleted_one(tally):
    tally.games.delete(1)
    assert tally.games.create("tally", {}) == 2
    with pytest.raises(RuleError, match="no-game"):
        tally.games.append(1, "late", lambda game: [5])


def test_a_player_is_known_in_any_letter_case_and_names_stay_apart(tally):
    assert tally.players.named("  ANNA ") == 1
    with pytest.raises(RuleError, match="name-taken"):
        tally.players.rename(tally.players.named("Ben"), "anna")


def later_migrations():
    later = copy.deepcopy(migrations)
    later(name="later")(lambda db: db.execute("DELETE FROM players"))
    return later


def test_a_migration_is_preceded_by_a_backup(data):
    with open_store(data) as store:
        store.players.named("Anna")
    prepare(data, later_migrations())
    (backup,) = (data / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT name FROM players").fetchall() == [("Anna",)]


def newer(data):
    prepare(data, later_migrations())


def overwritten(data):
    prepare(data)
    with (data / DATABASE).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def no_database(data):
    data.mkdir()
    (data / DATABASE).write_text("a shopping list " * 100)


@pytest.mark.parametrize(
    ("spoil", "code"), [(newer, "newer"), (overwritten, "damaged"), (no_database, "damaged")]
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_is(data, spoil, code):
    spoil(data)
    before = (data / DATABASE).read_bytes()
    with pytest.raises(StoreError) as refused:
        prepare(data)
    assert refused.value.code == code
    assert (data / DATABASE).read_bytes() == before
