"""What a whole hand can lay, and what it lacks."""

import pytest

from scorer import EDITIONS, RuleError, check_hand, parse_cards
from scorer.cards import USUAL_POINTS, format_cards
from scorer.check.plays import best_discard, nearest_phases
from scorer.check.verdict import Goal
from tests.scorer.check.test_verdict import codes, written


@pytest.mark.parametrize(
    ("hand", "phase", "groups"),
    [
        ("7 7 7 7 1 2 3 4 9 12", 3, "7 7 7 7 / 1 2 3 4"),
        ("W 9 9 W 5 9 S 7 6 4", 2, "9 9 9 / 4 5 6 7"),
        ("8 3 W 12 5 S 9 4 7 12", 4, "3 4 5 W 7 8 9"),
    ],
)
def test_a_hand_that_can_lay_shows_just_the_phase_and_spares_its_wilds(hand, phase, groups):
    prospect = check_hand(hand, phase)
    assert (prospect.can_lay, written(prospect.groups)) == (True, groups)


@pytest.mark.parametrize(
    ("hand", "phase", "edition", "cards"),
    [
        ("7 7 2 2 2 1 3 4 9 12", 1, "mattel-2018", "7 W"),
        ("3 4 5 6 7 8 8 12 12 S", 4, "mattel-2018", "2 9 W"),
        ("W W W W W W S S", 1, "mattel-2018", "1 2 3 4 5 6 7 8 9 10 11 12"),
        ("R1 R2 R5 B9 B9 G9 Y12 G1 W7-12 TAKE", 8, "ravensburger-master", ""),
        ("R1 R2 R3 B9 B9 G9 Y12 G1 W7-12 TAKE", 8, "ravensburger-master", "R4 W1-6"),
    ],
)
def test_a_hand_that_lacks_one_card_names_each_that_would_do(hand, phase, edition, cards):
    prospect = check_hand(hand, phase, edition)
    assert (prospect.can_lay, format_cards(prospect.completed_by)) == (False, cards)


def test_a_hand_with_a_joker_is_told_that_its_colours_are_not_checked():
    prospect = check_hand("1 1 4 4 9 9 12 W7-12 KEEP 2 3", 1, "ravensburger-master")
    assert (prospect.can_lay, codes(prospect.notes)) == (True, ["joker-colours"])


def test_no_answer_rests_on_a_colour_that_was_not_stated():
    with pytest.raises(RuleError, match="check-colour-needed"):
        check_hand("G1 G2 G3 G4 G5 G6 7", 8)
    hand, goal = parse_cards("7 7 7 7 1 2 3 4 9 12"), Goal.of(1, EDITIONS["masters-2001"])
    nearest = nearest_phases(hand, goal, (1, 3, 4, 6, 8))
    assert [(each.goal.number, each.lacking) for each in nearest] == [(3, 0), (1, 2), (4, 2), (6, 3)]


@pytest.mark.parametrize(
    ("hand", "phase", "card", "why"),
    [
        ("7 7 2 2 S 1 3 4 9 12 W", 1, "S", "discard-skip"),
        ("12 12 2 2 1 3 4 5 9 11 6", 1, "11", "discard-no-use"),
        ("7 7 7 9 10 11 12 8 7 2 W", 2, "2", "discard-left-over"),
        ("R1 R2 R5 R9 R12 B3 G11 Y4 B6 Y1 W", 8, "G11", "discard-no-use"),
        ("12 12 11 11 10 10 9 9 3 3", 1, "12", "discard-least-use"),
    ],
)
def test_the_best_discard_costs_the_phase_least_and_sheds_most_points(hand, phase, card, why):
    discard = best_discard(check_hand(hand, phase), USUAL_POINTS)
    assert (str(discard.card), discard.why.code) == (card, why)


def test_a_hand_that_can_lay_everything_discards_nothing():
    assert best_discard(check_hand("7 7 7 7 1 2 3 4 5 W", 2), USUAL_POINTS) is None
