import pytest

from scorer import Reason
from scorer.cards import Colour
from scorer.check.verdict import RULINGS, Goal
from scorer.editions import MATTEL_2018
from scorer.phases import STANDARD_PHASES, GroupKind
from scorer.rulings.book import book
from tests.webapp.views.referee.readings import reading_of
from tests.webapp.views.tenphase.staged import unknown
from webapp.messages import say
from webapp.services.phase_check import judge, places_of


def judged(text, said="", phase=1, **more):
    judgement = judge(places_of(reading_of(text, **more), said.split()), Goal.of(phase, MATTEL_2018))
    return judgement.verdict and judgement.verdict.valid, [place.number for place in judgement.doubts]


def test_a_doubt_that_would_change_the_verdict_stands_until_it_is_settled():
    cards = "R7 G7 B7 / R6|R9 G9 B9"
    assert judged(cards) == (False, [3])
    assert judged(cards, "_ _ _ R9") == (True, [])
    assert judged(cards, "_ _ _ R6") == (False, [])


def test_a_doubtful_card_is_not_blamed_even_where_the_reader_has_no_better_idea():
    assert judged("R7 G7 B7 / R2? G9 B9") == (False, [3])


def test_a_card_that_the_reader_nearly_saw_is_asked_about():
    assert judged("R7 G7 B7 / G9 B9", possible="R9") == (False, [5])
    assert judged("R7 G7 B7 / G9 B9", "_ _ _ _ _ R9", possible="R9") == (True, [])


def test_neighbours_cards_can_be_left_out_and_missed_ones_added():
    assert judged("R7 G7 B7 / G9 B9 / R1 R2") == (False, [])
    assert judged("R7 G7 B7 / G9 B9 / R1 R2", "_ _ _ _ _ - - W") == (True, [])


def test_there_is_no_verdict_until_each_unknown_card_is_named_or_left_out():
    two = (unknown(group=0), unknown())
    assert judged("R7 G7 / R9 G9 B9", unknown=two) == (None, [5, 6])
    assert judged("R7 G7 / R9 G9 B9", "_ _ _ _ _ W", unknown=two) == (None, [6])
    assert judged("R7 G7 / R9 G9 B9", "_ _ _ _ _ W -", unknown=two) == (True, [])
    assert judged("R7 G7 / R9 G9 B9", "_ _ _ _ _ S -", unknown=two) == (False, [])


def test_even_a_whole_phase_gets_no_verdict_beside_an_unknown_card():
    assert judged("R7 G7 B7 / R9 G9 B9", unknown=(unknown(),)) == (None, [6])


def test_a_named_card_is_judged_with_the_cluster_that_it_lies_in():
    reading = reading_of("R7 G7 B7 / R9 G9 B9", unknown=(unknown(group=0),))
    judgement = judge(places_of(reading, [*"______", "W"]), Goal.of(1, MATTEL_2018))
    assert [[place.number for place in places] for _, places in judgement.groups] == [[0, 1, 2, 6], [3, 4, 5]]


@pytest.mark.parametrize("code", RULINGS)
def test_every_finding_has_words_and_a_ruling(code):
    phase = STANDARD_PHASES[0]
    values = dict.fromkeys(("have", "need", "number", "more", "wanted", "least", "most"), 2) | {
        **{"numbers": (7, 8), "made": (2, 3), "groups": (), "group": phase.groups[0], "phase": phase},
        **{"colour": Colour.RED, "kind": GroupKind.ODD, "places": ((5,), (2, 8))},
    }
    assert say(Reason(code, values), editions=("Masters",))[0].isupper()
    assert RULINGS[code] in book("en").rulings
