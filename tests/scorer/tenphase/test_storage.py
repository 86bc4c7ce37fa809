import json
from pathlib import Path

import pytest

from scorer import read_sheet
from scorer.tenphase import Rules, replay
from scorer.tenphase.kind import CODEC, TEN_PHASE
from tests.scorer.tenphase.playing import each, refused

# As the first release wrote them: this must stay readable.
RULES = {
    "v": 1,
    "edition": {"id": "dix-marches", "title": "Dix Marches", "inks": [], "tie": "share", "tokens": True},
    "own_list": {"name": "Short", "phases": ["set3+run4"]},
    "only": "all",
    "stake": 5,
}
ENTRIES = [
    {"v": 1, "kind": "join", "player": 7, "name": "Anna", "round": 1, "completed": 0, "total": 0},
    {"v": 1, "kind": "join", "player": 3, "name": "Ben", "round": 1, "completed": 0, "total": 0},
    {"v": 1, "kind": "rename", "player": 3, "name": "Opa"},
    {"v": 1, "kind": "seat", "round": 1, "order": [3, 7], "dealer": None},
    {"v": 1, "kind": "mark-laid", "round": 1, "player": 3, "laid": True},
    {"v": 1, "kind": "hand", "round": 1, "player": 3, "held": 30, "laid": None, "override": False},
    {"v": 1, "kind": "clear-hand", "round": 1, "player": 3},
    {"v": 1, "kind": "hand", "round": 1, "player": 3, "held": "R7 10-12 W", "photo": "abc"},
    {"v": 1, "kind": "hand", "round": 1, "player": 7, "held": "out"},
    {"v": 1, "kind": "close", "round": 1, "override": False},
]


def test_the_first_format_stays_readable():
    game = replay(CODEC.load(Rules, RULES), map(TEN_PHASE.load_entry, ENTRIES))
    assert (each(game, "name"), each(game, "total"), each(game, "tokens")) == (
        ["Opa", "Anna"],
        [40, 0],
        [-5, 5],
    )


def test_a_sheet_of_the_first_release_stays_readable():
    """Release 0.1.0 exported it from the game above: never write it anew."""
    game = read_sheet(Path(__file__).with_name("game-0.1.0.csv"))
    assert (each(game, "name"), each(game, "total")) == (["Opa", "Anna"], [40, 0])
    assert (each(game, "tokens"), game.rules.own_list.name) == ([-5, 5], "Short")


def test_the_editions_house_rules_and_handicaps_of_the_second_release_stay_readable():
    """Release 0.2.0 wrote these two files: never write them anew."""
    stored = json.loads(Path(__file__).with_name("game-0.2.0.json").read_bytes())
    saved = TEN_PHASE.replay(TEN_PHASE.load(stored["setup"]), map(TEN_PHASE.load_entry, stored["entries"]))
    for game in (saved, read_sheet(Path(__file__).with_name("game-0.2.0.csv"))):
        assert (each(game, "total"), each(game, "done")) == ([0, 120, 65], [(4,), (1, 2, 3), ()])
        assert [str(game.rules_for(player).phase(2)) for player in (2, 3)] == ["colour6", "even-or-odd4"]
        assert (game.rules.edition.runs_wrap, game.player(2).handicap.head_start) == (True, 2)


def test_a_newer_format_is_refused():
    with refused("data-newer"):
        CODEC.load(Rules, {**RULES, "v": 2})


@pytest.mark.parametrize(
    "data",
    [None, [], {}, {"v": 1, "kind": "dance"}, {"v": 1, "kind": "close"}, {**ENTRIES[-1], "round": "1"}],
)
def test_a_damaged_entry_is_refused(data):
    with refused("data-damaged"):
        TEN_PHASE.load_entry(data)


def test_entries_keep_the_names_that_they_are_stored_under():
    names = """clear-hand clear-join close declare final-score finish-by hand join leave mark-laid move-on
        rename seat set-goal set-list set-mercy set-start stop"""
    assert set(names.split()) <= set(CODEC._names.values())
