"""Jokers and action cards, for which the networks have no name."""

import pytest

from scorer import Card
from tests.vision.marks import candidate, mark
from vision.recognition.detections import Detection, reading_of
from vision.recognition.recall import Memory, recalled


@pytest.mark.parametrize(("read_as", "face"), [("?", "W7-12"), ("?", "TAKE"), ("W", "W1-6")])
def test_a_card_that_looks_like_a_lesson_gets_its_name_and_no_other_card_does(read_as, face):
    special, seven = (
        candidate(mark(card, "top left", at)) for card, at in ((read_as, 300 + 400j), ("R7", 800 + 400j))
    )
    memories = [Memory(Card.parse(face), special)]
    cards = [Detection.of(recalled(card, memories), 1200 + 900j) for card in (special, seven)]
    reading = reading_of(cards, 1200 + 900j, gap=25)
    assert sorted(str(seen.card) for seen in reading.cards) == sorted([face, "R7"])
