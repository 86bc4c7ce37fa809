"""Ravensburger's Master, and the options of an edition that a table may replace."""

from pathlib import Path

import pytest

from scorer import EDITIONS, Declare, Rules, admit, read_sheet, start, write_sheet
from scorer.cards import Points
from scorer.check.verdict import Goal
from scorer.tenphase.kind import CODEC, _brief
from scorer.tenphase.validation import questions_about
from tests.scorer.tenphase.playing import BEN, NAMES, codes, each, hand, play, refused

MASTER = start(Rules(EDITIONS["ravensburger-master"]), NAMES[:3])
OURS = EDITIONS["mattel-2018"].with_house_rules(Points(1, 2, 7, 50), runs_wrap=True, any_order=True)


def test_in_master_a_hand_may_have_grown_and_its_jokers_and_action_cards_count_twenty():
    game = play(MASTER, ["out", "W1-6 TAKE KEEP", "1 2 3 4 5 6 7 8 9 10 PICK W7-12"])
    assert (each(game, "total"), each(game, "completed")) == ([0, 60, 95], [1, 1, 0])
    assert game.questions == ()
    assert str(game.rules.phase(2)) == "colour6"
    assert each(read_sheet(write_sheet(game)), "total") == [0, 60, 95]
    assert CODEC.load(Rules, CODEC.dump(game.rules)) == game.rules


@pytest.mark.parametrize(
    ("points", "asked"), [(45, []), (50, ["laid-unknown"]), (180, ["laid-unknown"]), (205, [])]
)
def test_in_master_a_total_tells_less_about_who_laid(points, asked):
    assert codes(questions_about(MASTER, hand(1, BEN, points))) == asked


def test_house_rules_are_scored_checked_stored_exported_and_told_to_the_referee():
    game = admit(start(Rules(OURS), NAMES[:2]), Declare(1, 1, 9), Declare(1, 2, 4))
    game = play(game, ["out", "W S 12"])
    assert (each(game, "total"), each(game, "done")) == ([0, 59], [(9,), (4,)])
    assert Goal.of(4, game.rules.edition).phase.groups[0].wraps
    assert CODEC.load(Rules, CODEC.dump(game.rules)) == read_sheet(write_sheet(game)).rules == game.rules
    assert _brief(game).own.keys() == {"card-points", "run-no-wrap", "wild-at-edge", "phase-order"}


def test_a_sheet_may_name_one_card_value_and_before_its_edition():
    sheet = b"rule,Points wild,50\nrule,edition,ravensburger-master\n"
    sheet += b"round,player,cards\n1,Ann,out\n1,Bob,W1-6 S\n"
    assert each(read_sheet(sheet), "total") == [0, 70]
    with refused("sheet-row"):
        read_sheet(sheet.replace(b"50", b"0"))


@pytest.mark.parametrize("name", ["colour-parity", "colour-set", "even-or-odd"])
def test_a_sheet_may_list_each_kind_of_group(name):
    game = read_sheet(Path(__file__).parents[1] / "sheets" / "lists" / f"list-{name}.csv")
    assert (each(game, "total"), each(game, "completed")) == ([0, 60], [1, 0])
    assert read_sheet(write_sheet(game)).rules == game.rules
