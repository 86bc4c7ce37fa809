"""The shipped classifier, aimed as badly as the detector sometimes aims it."""

import cmath
import math

import pytest

from tests.pictures import scene_of
from vision.geometry import Frame
from vision.recognition.classifier import identify
from vision.recognition.detector import Find
from vision.recognition.networks import RANKS, SHIPPED_MODEL, Kind, Networks, Slot


@pytest.mark.parametrize("card", ["R2", "B4", "G7", "Y12"])
def test_an_index_that_is_taken_for_the_other_corner_is_still_read(card):
    scene = scene_of(card)
    true = next(mark for mark in scene.marks if mark.slot is Slot.LEFT)
    aim = Frame(true.place, true.pose.unit * cmath.rect(1, -math.pi / 2))
    (mark,) = identify(Networks(SHIPPED_MODEL), scene.picture, [Find(aim, Kind.INDEX, 0.8)])
    assert (RANKS[mark.ranks[: len(RANKS)].argmax()], mark.slot) == (int(card[1:]), Slot.LEFT)
    assert abs(mark.pose.unit / true.pose.unit - 1) < 0.2
