"""`phase10 score` and `phase10 replay`."""

import json
from pathlib import Path

import pytest

from tests.scorer.sheets.test_pads import FAULTS, workbook


def test_a_hand_is_counted_card_by_card(phase10):
    assert phase10("score", "r7,B12", "W") == (0, "R7 (5) + B12 (10) + W (25) = 40 points\n", "")
    assert json.loads(phase10("score", "S W 10 12 1 2 3 5 7 9", "--json")[1])["points"] == 90
    assert "= 45 points" in phase10("score", "W1-6 take 3", "--edition", "ravensburger-master")[1]


@pytest.mark.parametrize(
    ("arguments", "points", "bust"),
    [
        (["R3 B5 joker num-x"], 36, False),
        (["R3 B5 joker num-x", "--joker-first"], 56, False),
        (["R3 B3"], 0, True),
    ],
)
def test_a_num_stop_sequence_is_counted_by_its_own_rules(phase10, arguments, points, bust):
    answer = json.loads(phase10("score", *arguments, "--game", "num-stop", "--json")[1])
    assert (answer["points"], answer["bust"]) == (points, bust)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["R13"], "R13"), ([" "], "no cards"), (["R3 dragon", "--game", "num-stop"], "dragon")],
)
def test_bad_cards_get_one_line_and_no_score(phase10, arguments, cause):
    status, out, err = phase10("score", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


GAMES = Path(__file__).parents[2] / "scorer" / "sheets" / "games"
CASES = {case["file"]: case for case in map(json.loads, (GAMES / "expected.jsonl").read_bytes().splitlines())}
CAUSES = {
    "two-players-out.csv": "Row 2: Only one player goes out",
    "seven-cards-left.csv": "Row 3: Ben has 7 cards. A hand has 10, or at most 4",
    "points-not-in-fives.csv": "Row 3: Ben cannot have 33 points",
    "blank-is-not-zero.csv": "Row 3: There is no entry for Ben",
    "sixty-points-laid-unknown.csv": "Row 3: The hand (60 points) does not tell whether Ben laid",
    "masters-phase-twice.csv": "Row 4: Anna has already completed phase 6",
    "round-after-the-win.csv": "Row 4: The game ended with round 1",
    "thirty-points-in-phase-six.csv": "Row 3: 30 points fit neither",
}


@pytest.mark.parametrize("file", CASES)
def test_each_known_sheet_gives_its_answer(phase10, file):
    case = CASES[file]
    status, out, err = phase10("replay", GAMES / file, "--json", *case["flags"].split())
    if "refused" in case:
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert CAUSES[file] in err
        return
    answer = json.loads(out)
    assert (status, answer["status"], answer["winners"]) == (0, case["status"], case["winners"])
    assert {one["name"]: [one["total"], one["completed"]] for one in answer["players"]} == case["players"]
    assert all(("place" in one) == (case["status"] == "finished") for one in answer["players"])
    assert not any("tokens" in one for one in answer["players"])


def test_finishers_and_a_stake_give_places_and_tokens(phase10):
    flags = ["--edition", "dix-marches", "--phases", 2, "--stake", 10, "--json"]
    answer = json.loads(phase10("replay", GAMES / "tie-awaits-replay.csv", *flags, "--finishers", 3)[1])
    assert [(one["place"], one["tokens"]) for one in answer["players"]] == [(1, 5), (1, 5), (3, -10)]


def test_a_pad_that_leaves_it_open_who_laid_gets_its_row_and_the_remedy(phase10, tmp_path):
    (file := tmp_path / "pads.xlsx").write_bytes(workbook(a=[["A", "B"], [0, 5]], b=[["A", "B"], [0, 60]]))
    assert phase10("replay", file, "--tab", "a")[0] == 0
    status, _, err = phase10("replay", file, "--tab", "b")
    assert (status, err.count("\n"), "Row 2: " in err, "60/yes or 60/no" in err) == (2, 1, True, True)


def test_a_file_of_several_games_gives_a_line_for_each(phase10):
    games = map(json.loads, phase10("replay", FAULTS / "row-per-game.csv", "--json")[1].splitlines())
    assert [(one["date"], one["status"], one["rounds"], one["winners"]) for one in games] == [
        ("2025-11-02", "finished", 0, ["Ann"]),
        ("2025-11-09", "finished", 0, ["Bob"]),
    ]


def test_an_encoding_is_named_and_can_be_chosen(phase10):
    polish = FAULTS / "polish-1250.csv"
    assert "Windows-1250" in json.loads(phase10("replay", polish, "--json")[1])["notes"][0]
    assert "£ukasz" in phase10("replay", polish, "--encoding", "cp1252")[1]
    for wrong in ("utf-8", "klingon", "hex"):
        assert f"cannot be read as “{wrong}”" in phase10("replay", polish, "--encoding", wrong)[2]


def test_people_are_told_why_the_winner_won(phase10):
    out = phase10("replay", GAMES / "tie-replayed.csv", "--phases", 2)[1]
    assert "Ben was level with Anna on 10 points, and went out first in the tie-break." in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([GAMES / "none.csv"], "No such file"),
        ([GAMES], "games"),
        ([GAMES / "game-00.csv", "--edition", "uno"], "“uno” is not an edition"),
        ([GAMES / "game-00.csv", "--phases", 0], "from 1 to 10"),
        ([GAMES / "game-03.csv", "--edition", "masters-2001", "--fixed-rounds"], "Fixed rounds do not work"),
    ],
)
def test_bad_input_gets_one_line(phase10, arguments, cause):
    status, out, err = phase10("replay", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
