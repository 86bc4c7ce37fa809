from dataclasses import replace
from pathlib import Path

from scorer.cards import Card, parse_groups
from tests.vision.marks import candidate, mark
from vision.labels import Label, Pin
from vision.training.own_photos import name_candidates

SIZE = 2000 + 2000j
FOUND = [
    candidate(mark(card, "top left", 500 + 500j + 300 * place))
    for place, card in enumerate(("R1", "B9", "W"))
]


def named(cards, pins=()):
    label = Label(Path("x.jpg"), "hand", None, parse_groups(cards), pins)
    return {number: str(card) for number, card in name_candidates(label, FOUND, SIZE).items()}


def pin(number, card):
    return Pin(card and Card.parse(card), FOUND[number].marks[0].place / 2000)


def test_the_card_left_over_corrects_the_misread_one():
    assert named("W R1 B6") == {0: "R1", 1: "B6", 2: "W"}


def test_nothing_is_guessed_where_the_count_differs():
    assert named("W R1 B6 G2") == {0: "R1", 2: "W"}


def test_a_players_corrections_say_which_card_is_which():
    assert named("B9 R1", (pin(0, "B9"), pin(1, "R1"), pin(2, None))) == {0: "B9", 1: "R1"}


def test_a_card_that_nobody_checked_teaches_nothing():
    assert named("R1 B9 W", (pin(0, "R1"), replace(pin(1, "B9"), checked=False), pin(2, "W"))) == {
        0: "R1",
        2: "W",
    }
