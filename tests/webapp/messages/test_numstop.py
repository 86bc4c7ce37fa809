import pytest

from scorer import Reason
from scorer.numstop.cards import COLOURS, parse_card, score_sequence
from webapp.cli.scoring import _sequence_json, _sequence_text
from webapp.messages import say
from webapp.messages.numstop import suit_name
from webapp.views.device import LANGUAGES


def test_a_bust_in_quick_mode_is_not_called_banking():
    assert say(Reason("numstop-banked", {"player": 1, "points": 0}), {1: "Ana"}) == "Ana scores nothing."


@pytest.mark.parametrize(
    ("joker_first", "line"), [(False, "(3 + 5) × 2 + 20 = 36 points"), (True, "(3 + 5 + 20) × 2 = 56 points")]
)
def test_a_score_is_shown_card_by_card(joker_first, line):
    text = _sequence_text(score_sequence("R3 B5 joker num-x", joker_first=joker_first))
    assert text.splitlines() == ["red 3, blue 5, Joker, Num-X", line]


def test_a_bust_is_reported_with_its_cause():
    score = score_sequence("R5 B5 G1")
    assert _sequence_text(score).endswith("Bust, 0 points: the value 5 twice in a row.")
    assert _sequence_json(score) == {
        "points": 0,
        "bust": True,
        "reason": "numstop-bust-value",
        "must_draw": False,
        "cards": ["red5", "blue5"],
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_colour_that_is_typed_as_its_key_reads_is_that_colour(app, language):
    with app.test_request_context(headers={"Accept-Language": language}):
        assert tuple(parse_card(f"{suit_name(colour)}3").suit for colour in COLOURS) == COLOURS
    assert score_sequence("R1 Rot2 rouge3").bust.code == "numstop-bust-colour"
