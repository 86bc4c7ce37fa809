import cmath

from tests.vision.marks import pose_at
from vision.geometry import Pose
from vision.recognition.clusters import TABLE_GAP, clusters, spread_order


def grouped(*centres):
    return [sorted(cluster) for cluster in clusters([pose_at(centre) for centre in centres], TABLE_GAP)]


def ordered(poses):
    return spread_order([pose.corners[0] for pose in poses], poses)


def test_a_chain_of_overlapping_cards_is_one_cluster():
    assert grouped(0, 900, 300, 600) == [[0, 1, 2, 3]]


def test_cards_with_a_small_gap_lie_together_and_those_a_card_apart_do_not():
    assert grouped(0, 400, 1150, 600j) == [[0, 1, 3], [2]]


def test_a_card_of_a_misjudged_size_does_not_bridge_two_hands():
    card = pose_at(0)
    giant = Pose(700, card.across * 2.4, card.down * 2.4)
    assert len(clusters([card, giant, pose_at(1400)], TABLE_GAP)) == 3


def test_a_row_is_read_from_the_left():
    assert ordered([pose_at(x) for x in (300, 0, 450, 150)]) == [1, 3, 0, 2]


def test_two_rows_are_read_one_after_the_other():
    poses = [pose_at(x + y) for x in (0, 400, 800) for y in (0, 600j)]
    assert ordered(poses) == [0, 2, 4, 1, 3, 5]


def test_a_fan_is_read_around_its_pivot():
    assert ordered([pose_at(cmath.rect(300, turn) * -1j, turn) for turn in (0.4, -0.8, 0, 0.8, -0.4)]) == [
        1,
        4,
        2,
        0,
        3,
    ]
