from dataclasses import replace

import numpy as np

from tests.vision.marks import candidate, mark
from vision.recognition.colours import with_shared_inks
from vision.recognition.networks import CARDS, COLOURS


def settled(*cards):
    return "".join(COLOURS[card.colours.argmax()] for card in with_shared_inks(cards))


def clear(name):
    return candidate(mark(name, "top left", 0))


def unclear(name, ink, or_else):
    return candidate(replace(mark(name, "top left", 0, or_else=or_else), ink=np.array(ink)))


def test_a_fifth_colour_gives_way_to_the_four_that_are_clear():
    assert settled(*map(clear, ("R1", "B1", "G1", "Y1")), unclear("O2", (0.9, 0.35, 0.1), "R2")) == "RBGYR"


def test_a_card_takes_the_colour_of_clear_cards_with_its_ink():
    assert settled(clear("O1"), clear("R1"), unclear("R2", (0.95, 0.48, 0.1), "O2")) == "ORO"


def test_among_playing_cards_an_unclear_colour_is_a_suit():
    def of_suit(suit, ink=0.0):
        colours = np.eye(10)[6 + suit] + ink * np.eye(10)[0]
        return candidate(replace(mark("R1", "top left", 0), colours=colours / colours.sum()))

    *_, unclear = with_shared_inks([of_suit(0), of_suit(2), of_suit(1, ink=1.5)])
    assert str(CARDS[unclear.chances.argmax()]) == "Y1"


def test_a_clear_card_keeps_its_colour_among_others():
    assert settled(*map(clear, ("R1", "R2", "R3", "B1", "G1", "O1"))) == "RRRBGO"
