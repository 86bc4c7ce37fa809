"""Num Stop's notation, and the score of a written sequence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import RuleError
from scorer.numstop.cards import score_sequence


@pytest.mark.parametrize(
    ("text", "points", "bust"),
    [
        ("R3 B5 rainbow7 G2", 17, None),
        ("r3,b5 , RAINBOW7,g2", 17, None),
        ("R3 B5 rainbow7 G2 joker num-x quantique", 54, None),
        ("R3 B5 rainbow7 G2 shadow4 joker num-x quantique", 0, "numstop-bust-shadow"),
        ("quantique R3 shadow4", 7, None),
        ("R3 shadow4 infini G1", 8, None),
        ("R3 B3 infini", 0, "numstop-bust-value"),
        ("pink1 pink2 pink40", 0, "numstop-bust-colour"),
        ("R1 red2 R3", 0, "numstop-bust-colour"),
        ("1 2 3", 6, None),
        ("R3 swipe flip malus passe-ton-tour", 3, None),
    ],
)
def test_a_written_sequence_is_scored_in_order(text, points, bust):
    score = score_sequence(text)
    assert (score.points, score.bust and score.bust.code) == (points, bust)


def test_a_sequence_that_ends_on_a_rainbow_cannot_be_banked_yet():
    assert score_sequence("R3 rainbow7").must_draw
    assert not score_sequence("rainbow7 R3").must_draw


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", "no-cards"),
        ("shadw4", "unknown-card"),
        ("S4", "unknown-card"),
        ("rainbow", "unknown-card"),
        ("R-3", "unknown-card"),
        ("R1000", "value-range"),
        ("1 2 " * 300, "too-many-cards"),
    ],
)
def test_what_is_no_sequence_is_refused(text, code):
    with pytest.raises(RuleError, match=code):
        score_sequence(text)


@pytest.mark.slow
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("RBshadowjkrnum-x0123 ,"))
def test_any_text_gives_a_score_or_a_reason(text):
    try:
        assert score_sequence(text).points >= 0
    except RuleError as error:
        assert error.reason.code.startswith("numstop-")
