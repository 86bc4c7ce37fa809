"""What lies on the table stays there, however a frame misjudges it."""

from dataclasses import replace

import numpy as np

from tests.vision.marks import candidate, mark
from vision.geometry import Frame
from vision.pyramid import Pyramid
from vision.recognition.detections import Detection
from vision.tracking.background import Background, Thumbnail

PLAIN = Thumbnail(Pyramid(np.full((720, 960, 3), 90, np.uint8)))


def row(names, place, height, step=220):
    cards = (candidate(mark(name, "top left", step * at)) for at, name in enumerate(names.split()))
    return [Detection.of(card, PLAIN.size).placed(Frame(place, height / 560)) for card in cards]


def fronts(*frames):
    background = Background()
    return [background.in_front(PLAIN, cards, at) for at, cards in frames]


def test_a_laid_card_that_looks_as_large_as_the_hand_over_it_is_known_by_its_index():
    [laid], hand = row("R4", 300 + 250j, 140), row("B9 G1", 400 + 340j, 310, step=100)
    misjudged = replace(row("R4", 360 + 330j, 310)[0], index=laid.index, indices=laid.indices)
    assert fronts((0, [laid]), (1, [misjudged, *hand])) == [[], hand]


def test_the_covered_part_of_a_laid_phase_is_no_hand_when_it_shows_again():
    phase = row("R4 Y5 Y5 G11", 300 + 250j, 140)
    assert fronts((0, phase[:1]), (2, phase)) == [[], []]


def test_a_card_that_one_frame_took_for_lying_is_not_missed_from_the_next_hand():
    leaving = [*row("G5", 450 + 600j, 500), *row("B9", 530 + 540j, 310)]
    hand = row("R6 B9 R2", 400 + 360j, 310)
    assert fronts((0, []), (1, leaving), (1.2, []), (2.4, hand))[-1] == hand
