"""An edition with another deck needs no code of its own."""

from dataclasses import replace

from scorer.cards import Key, Points
from scorer.editions import MATTEL_2018
from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import Rules, start
from scorer.tenphase.kind import CODEC
from scorer.tenphase.validation import questions_about
from tests.scorer.tenphase.playing import BEN, NAMES, codes, each, hand, open_totals, play, refused

DOZEN = replace(MATTEL_2018, hand_size=12, skips=0, points=Points(low=2, high=4, wild=20))
GAME = start(Rules(DOZEN), NAMES[:3])


def test_hands_count_by_the_editions_points_and_lay_by_its_hand_size():
    game = play(GAME, ["out", "W 10 1-9 3 3 3", "1 2 3 4 5 6 7 8 9 9 9 12"])
    assert (each(game, "total"), each(game, "completed")) == ([0, 32, 26], [1, 1, 0])


def test_what_cannot_be_is_judged_by_the_editions_deck():
    (question,) = questions_about(GAME, hand(1, BEN, "1 2 3 4 5 6 7 8 9 9"))
    assert (question.reason.values["hand"], question.reason.values["most"]) == (12, 6)
    (question,) = questions_about(GAME, hand(1, BEN, 15))
    assert question.reason.values["worths"] == (2, 4, 20)
    assert codes(questions_about(GAME, hand(1, BEN, "S"))) == ["too-many-copies"]
    assert open_totals(GAME, 1, BEN) == tuple(range(24, 121, 2))
    assert list(DOZEN.keys) == [Key.LOW, Key.HIGH, Key.WILD]


def test_the_deck_is_saved_with_the_rules_and_a_sheet_counts_by_it():
    assert CODEC.load(Rules, CODEC.dump(GAME.rules)) == GAME.rules
    game = play(GAME, ["out", "W 10", 8])
    assert each(read_sheet(write_sheet(game), edition=DOZEN), "total") == [0, 24, 8]


def test_a_phase_must_fit_into_a_hand():
    with refused("list-cards"):
        Rules(replace(DOZEN, hand_size=8))
