from scorer.cards import Card
from scorer.check.verdict import Goal
from scorer.editions import MATTEL_2018
from webapp.services.phase_check import Guess, questions


def asked(text, phase):
    """`R6|R9` is a card read as a red 6 that may be a red 9, and `-` is no card."""
    guesses = []
    for word in text.split():
        first, *others = (None if code == "-" else Card.parse(code) for code in word.split("|"))
        guesses.append(Guess(((first, 0.6), *((other, 0.3) for other in others))))
    return questions(guesses, Goal.of(phase, MATTEL_2018))


def test_a_doubt_that_changes_nothing_is_not_asked_about():
    assert asked("R7|O7 G7 B7 R9 G9 B9", 1) == ()
    assert asked("R7 G7 B2 R6|R9 G9 B9", 1) == ()


def test_a_doubt_that_would_save_the_phase_is_asked_about():
    assert asked("R7|O7 G7 B7 R6|R9 G9 B9", 1) == (3,)


def test_a_doubt_that_would_spoil_the_phase_is_asked_about():
    assert asked("R1|O1 R2 R3 R4 R6 R6 R9", 8) == (0,)


def test_two_doubts_that_only_matter_together_are_both_asked_about():
    assert asked("R7 G7 B1|B7 R6|R9 G9 B9", 1) == (2, 3)


def test_a_card_that_may_be_missing_or_counted_twice_is_asked_about():
    assert asked("R7 G7 B7 R9 G9 -|B9", 1) == (5,)
    assert asked("1 2 3 4 5 6 7 7|-", 4) == (7,)


def test_with_too_many_doubts_to_try_the_verdict_does_not_stand():
    assert asked("R1|B1|G1 " * 12, 4) != ()
