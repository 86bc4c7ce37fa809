from tests.vision.marks import CORNERS, mark
from vision.recognition.grouping import group
from vision.recognition.networks import CARDS, SHIPPED_MODEL, Networks

NETWORKS = Networks(SHIPPED_MODEL)
TABLE = 2000 + 2000j
MIDDLE = 1000 + 1000j


def counted(*marks, size=TABLE):
    cards = [card for card in group(NETWORKS, marks, (), size) if card.is_counted and card.marks]
    return sorted(str(CARDS[card.chances.argmax()]) for card in cards)


def test_one_card_counts_once_however_many_corners_show():
    assert counted(*(mark("R7", corner, MIDDLE + 6 * i) for i, corner in enumerate(CORNERS))) == ["R7"]


def test_twins_count_twice_even_where_their_centres_nearly_coincide():
    assert counted(mark("R7", "top left", MIDDLE), mark("R7", "top left", MIDDLE + 10, 0.2)) == ["R7", "R7"]


def test_twins_with_two_corners_each_count_twice():
    marks = [mark("R7", corner, MIDDLE + x) for x in (0, 80) for corner in ("top left", "bottom left")]
    assert counted(*marks) == ["R7", "R7"]


def test_twins_far_apart_count_twice_whichever_corners_show():
    assert counted(mark("W", "top left", MIDDLE), mark("W", "bottom right", MIDDLE + 400)) == ["W", "W"]


def test_different_cards_that_nearly_cover_each_other_stay_two():
    assert counted(mark("R7", "top left", MIDDLE), mark("B2", "top right", MIDDLE + 60)) == ["B2", "R7"]


def test_a_clear_corner_outvotes_a_half_hidden_one():
    half_hidden = mark("G1", "bottom left", MIDDLE + 8, visible=0.5, or_else="G11")
    assert counted(mark("G11", "top left", MIDDLE), half_hidden) == ["G11"]


def test_a_large_numeral_alone_in_the_picture_is_no_card():
    assert counted(mark("B10", "centre", MIDDLE, presence=0.98)) == []


def test_a_large_numeral_is_a_card_where_the_frame_cuts_its_corners_off():
    assert counted(mark("B10", "centre", 150 + 200j, presence=0.98), size=300 + 400j) == ["B10"]


def test_no_marks_are_no_cards():
    assert counted() == []
