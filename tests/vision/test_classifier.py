"""The shipped networks that read marks, each aimed at a known one."""

import cmath
import math

import pytest

from tests.pictures import scene_of
from vision.geometry import Frame
from vision.recognition.classifier import identify
from vision.recognition.detector import Find
from vision.recognition.networks import RANKS, SHIPPED_MODEL, Kind, Networks, Slot, side_of


@pytest.fixture(scope="module")
def networks():
    return Networks(SHIPPED_MODEL)


@pytest.mark.parametrize("card", ["R2", "B4", "G7", "Y12"])
def test_an_index_that_is_taken_for_the_other_corner_is_still_read(networks, card):
    scene = scene_of(card)
    true = next(mark for mark in scene.marks if mark.slot is Slot.LEFT)
    aim = Frame(true.place, true.pose.unit * cmath.rect(1, -math.pi / 2))
    (mark,) = identify(networks, scene.picture, [Find(aim, Kind.INDEX, 0.8)])
    assert (RANKS[mark.ranks[: len(RANKS)].argmax()], mark.slot) == (int(card[1:]), Slot.LEFT)
    assert abs(mark.pose.unit / true.pose.unit - 1) < 0.2


def test_a_sliver_is_found_beside_the_card_that_hides_it_and_no_other(networks):
    scene = scene_of("R1 G5 B7 Y9", hidden=1)
    upright = (mark for mark in scene.marks if mark.slot is Slot.LEFT and mark.pose.down.imag > 0)
    indices = {str(mark.card): mark.frame for mark in upright}
    odds = networks.find_slivers(
        side_of(scene.picture, indices[card], Slot.LEFT) for card in ("R1", "B7", "Y9")
    )
    assert (odds > 0).tolist() == [False, True, False]
