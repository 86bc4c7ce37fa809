"""The ready-made lists of phases."""

from itertools import product
from random import Random

from scorer import EDITIONS, Card
from scorer.cards import NUMBERS
from scorer.check.verdict import Goal
from scorer.phases import READY_LISTS, PhaseList, surprise

EDITION = EDITIONS["mattel-2018"]
NUMBER_CARDS = [Card(number, ink) for number, ink in product(NUMBERS, EDITION.inks)] * EDITION.copies


def test_the_number_cards_of_every_deck_can_make_each_phase_of_our_lists():
    assert {(edition.ink_count, edition.copies) for edition in EDITIONS.values()} == {(4, 2)}
    drawn = [surprise(Random(seed)) for seed in range(3)]
    assert len(set(drawn)) == 3
    for phases in (*READY_LISTS.values(), *drawn):
        assert len(set(PhaseList("Ours", phases).phases)) == len(phases)
        assert all(Goal([phase], 1, True).is_in(NUMBER_CARDS) for phase in phases)
