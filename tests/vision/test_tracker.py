import io
from dataclasses import replace
from unittest.mock import patch

import pytest
from PIL import Image

from tests.filming import RATE, act, film_of
from tests.pictures import FELT, encoded, image_of, picture_of
from tests.vision.marks import CORNERS, candidate, mark
from vision import Need, PhotoError, Problem, Reader, Tracker
from vision.recognition.detections import Detection
from vision.tracking.hands import Hand, View


@pytest.fixture(scope="module")
def reader():
    return Reader()


def watch(reader, frames, rate=RATE, **options):
    tracker = Tracker(reader, **options)
    glimpses = [tracker.see(frame, number / rate) for number, frame in enumerate(frames)]
    return glimpses, list(filter(None, [*(glimpse.shown for glimpse in glimpses), tracker.finish()]))


def said(hands):
    return [(" ".join(map(str, hand.reading.cards)), hand.reading.sure) for hand in hands]


def test_a_steady_hand_is_given_once_within_a_second_with_its_best_frame(reader):
    frames = film_of("R7 R7 B12 W")
    glimpses, [hand] = watch(reader, frames)
    assert said([hand]) == [("R7 R7 B12 W", True)]
    assert hand.at <= 0.8 + 0.4 + 1
    again = reader.read(encoded(Image.fromarray(hand.frame)))
    assert again.cards[2].index == pytest.approx(hand.reading.cards[2].index, abs=0.01)
    assert [glimpses[0].need, glimpses[13].need, glimpses[-1].need] == [Need.CARDS, Need.NEXT, Need.CARDS]
    assert glimpses[13].reading.points == 45


@pytest.mark.parametrize("manner", ["opening", "riffle", "sweep"])
def test_a_hand_that_no_frame_need_show_whole_is_pooled_and_twins_stay_two(reader, manner):
    cards = "G11 Y5 Y5 Y5 B10 R2 S G12"
    assert said(watch(reader, film_of(act(cards, manner, 4)))[1]) == [(cards, True)]


def test_hands_that_follow_closely_are_told_apart_even_if_one_holds_the_other(reader):
    hands = ["W", "B3 W G9 R4", "Y8 G9 R1"]
    frames = film_of(*(act(cards, pause=0) for cards in hands))
    assert said(watch(reader, frames)[1]) == [(cards, True) for cards in hands]


def test_the_same_cards_shown_again_are_another_hand(reader):
    assert said(watch(reader, film_of("R4 S", act("R4 S", pause=1)))[1]) == [("R4 S", True)] * 2


def test_a_hand_held_for_a_minute_and_lost_for_a_moment_is_one_hand(reader):
    empty, *_, held = film_of("B6 G3 Y9")[:10]
    frames = [held] * 4 + [empty] * 2 + [held] * 4
    tracker = Tracker(reader)
    times = [number / 3 for number in range(len(frames))] + list(range(5, 61, 5))
    shown = [tracker.see(frame, at).shown for frame, at in zip(frames + [held] * 12, times, strict=True)]
    assert said(filter(None, shown)) == [("B6 G3 Y9", True)]


def test_a_row_that_leaves_before_its_end_was_seen_is_unsure(reader):
    glimpses, [hand] = watch(reader, film_of(act("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10", "sweep", 1.4)))
    assert Need.WHOLE in [glimpse.need for glimpse in glimpses]
    assert (hand.reading.sure, hand.reading.problems) == (False, (Problem.CUT_OFF,))
    assert str(hand.reading.cards[1]) == "R2"


def test_a_hand_that_is_unsettled_when_the_frames_end_is_unsure(reader):
    assert said(watch(reader, film_of("B6 G3 Y9")[7:9], rate=3)[1]) == [("B6 G3 Y9", False)]


def test_a_laid_phase_behind_the_hand_is_not_counted_before_during_or_after(reader):
    glimpses, hands = watch(reader, film_of(act("G8 W", pause=1.4), behind="R3 B3 G3 Y9 Y9 R9"))
    assert said(hands) == [("G8 W", True)]
    assert glimpses[-1].need is Need.CLOSER


@pytest.mark.parametrize(
    ("place", "nudges"),
    [
        (800 + 170j, [(0.4, -40 + 20j), (2, 50), (4, -60j)]),
        (1130 + 170j, [(0.4, -300)]),
        (700 + 190j, [(9, 0)]),
    ],
    ids=["nudged", "coming into view", "partly under the hand"],
)
def test_the_discard_pile_is_no_hand_and_joins_none(reader, place, nudges):
    frames = film_of(act("G8 W R2", pause=2), act("B5", pause=1.6), pile=("Y11", place), nudges=nudges)
    glimpses, hands = watch(reader, frames)
    assert said(hands) == [("G8 W R2", True), ("B5", True)]
    assert glimpses[-1].need is Need.CARDS


def test_a_card_that_is_held_up_from_the_first_frame_is_a_hand_once_it_moves(reader):
    frames = film_of(act("B5", seconds=4), nudges=[(9, 0)])[7:]
    assert said(watch(reader, frames)[1]) == [("B5", True)]


def test_the_whole_view_reads_small_cards_that_lay_there_from_the_start(reader):
    frames = film_of(behind="R3 B3 G3 Y9 Y9 R9") * 2
    assert said(watch(reader, frames, whole_view=True)[1]) == [("R3 B3 G3 Y9 Y9 R9", True)]


@pytest.mark.parametrize(("growing", "more"), [(False, []), (True, ["B6 G3 Y9 W"])])
def test_a_hand_that_grows_is_given_again_only_on_request(reader, growing, more):
    whole = image_of("B6 G3 Y9 W", step=380)
    part = whole.copy()
    part.paste(tuple(FELT[0, 0]), (round(whole.width * 0.715), 0, *whole.size))
    frames = [encoded(part)] * 6 + [encoded(whole)] * 6
    assert [cards for cards, _ in said(watch(reader, frames, growing=growing)[1])] == ["B6 G3 Y9", *more]


def test_the_whole_view_keeps_groups_that_lie_apart(reader):
    hands = watch(reader, [picture_of("R7 B7 G7 / Y2 Y2 W")] * 5, whole_view=True)[1]
    assert [[len(group) for group in hand.reading.groups] for hand in hands] == [[3, 3]]


def test_a_frame_may_be_a_file_and_a_bad_one_does_no_harm(reader):
    tracker, frame = Tracker(reader), encoded(Image.fromarray(film_of("B6 G3")[9]))
    tracker.see(frame, 0)
    with pytest.raises(PhotoError):
        tracker.see(frame[:200], 0.2)
    [hand] = filter(None, [tracker.see(frame, at).shown for at in (0.4, 0.7, 1, 1.3)])
    assert Image.open(io.BytesIO(hand.frame)).size == (960, 720)


def test_a_hand_with_an_unknown_card_is_given_as_unsure(reader):
    [hand] = watch(reader, film_of(act("B6 ? G3")))[1]
    assert (said([hand]), len(hand.reading.unknown)) == ([("B6 G3", False)], 1)


def test_a_card_that_only_peeps_out_holds_the_hand_back(reader):
    glimpses, [hand] = watch(reader, [picture_of("R7 B3 G9 Y5", hidden=1)] * 8)
    assert (glimpses[-1].need, glimpses[-1].shown, hand.reading.sure) == (Need.SPREAD, None, False)


def test_a_given_hand_is_followed_and_an_empty_table_watched_with_few_searches(reader):
    frames = film_of(act("R7 B12 W", seconds=5, pause=3))
    with patch.object(reader.networks, "detect", wraps=reader.networks.detect) as detect:
        glimpses, hands = watch(reader, frames)
    assert said(hands) == [("R7 B12 W", True)]
    assert detect.call_count < len(frames) / 2
    for number in range(5 * RATE, 7 * RATE):
        read = reader.read(encoded(Image.fromarray(frames[number])))
        assert glimpses[number].reading.cards[0].index == pytest.approx(read.cards[0].index, abs=0.01)


def test_a_quick_camera_costs_no_more_searches_and_its_tags_follow_every_frame(reader):
    searches, cards = {}, "R1 G5 B12 Y7 W R9"
    for rate in (6, 12):
        frames = film_of(act(cards, "opening", 3), rate=rate)
        with patch.object(reader.networks, "detect", wraps=reader.networks.detect) as detect:
            glimpses, hands = watch(reader, frames, rate)
        assert said(hands) == [(cards, True)]
        searches[rate] = detect.call_count
    assert searches[12] < 1.3 * searches[6]
    settling = glimpses[: next(number for number, glimpse in enumerate(glimpses) if glimpse.shown)]
    for number, glimpse in list(enumerate(settling))[-2:]:
        read = reader.read(encoded(Image.fromarray(frames[number])))
        assert glimpse.reading.cards[0].index == pytest.approx(read.cards[0].index, abs=0.01)


def test_cards_that_move_too_fast_to_be_followed_cost_no_more_searches(reader):
    frames = [film_of(cards)[9] for cards in ("R2 B3 G5 B7", "Y9 Y1", "W")] * 4
    with patch.object(reader.networks, "detect", wraps=reader.networks.detect) as detect:
        watch(reader, frames, rate=10)
    assert detect.call_count == len(frames) / 2


def test_what_a_hand_looks_like_on_its_way_into_view_is_no_hand_of_its_own(reader):
    misread, held = picture_of("B9 R1"), picture_of("R2 B3 G5 B7")
    assert said(watch(reader, [misread] * 5 + [held] * 15, rate=10)[1]) == [("R2 B3 G5 B7", True)]


def view(at, cards, size=4000 + 1500j):
    """Each card is its marks, or a detection."""
    seen = [card if isinstance(card, Detection) else Detection.of(candidate(*card), size) for card in cards]
    return View(at, size, seen, set(), None)


def hand_of(first, *later):
    """A frame every 0.2 s."""
    hand = Hand(view(0, first), in_one_piece=True)
    for number, cards in enumerate(later, 1):
        hand.take(frame := view(number / 5, cards), hand.aligned(frame))
    return hand


def test_twins_that_the_first_frame_took_for_one_card_become_two():
    twins = [[mark("G1", corner, centre) for corner in ("top left", "bottom left")] for centre in (900, 1090)]
    rest = [[mark(name, "top left", centre)] for name, centre in (("R3", 330), ("W", 520), ("B4", 710))]
    assert len(hand_of([*rest, twins[0] + twins[1]], *[rest + twins] * 3).counted) == 5


def test_the_faint_double_of_a_card_leaves_no_doubt():
    card = [mark("Y7", "top left", 1000 + 700j)]
    faint = replace(view(0, [card]).cards[0], existence=0.2)
    assert len(hand_of([card], [card], [faint, [mark("Y7", "top left", 1020 + 700j)]]).likely) == 1


@pytest.mark.parametrize(("step", "is_settled"), [(0, True), (120j, True), (120, False)])
def test_a_row_that_passes_through_the_view_may_have_more_cards_to_come(step, is_settled):
    row = {"R1": 1500 + 400j, "B5": 1700 + 400j, "G9": 1900 + 400j}
    frames = [[[mark(name, "top left", at + n * step)] for name, at in row.items()] for n in range(5)]
    assert hand_of(*frames).is_settled == is_settled


@pytest.mark.parametrize(
    ("later", "count"),
    [
        ([["top left"], ["top right", "bottom left"]], 1),
        ([["top left", "bottom left"], ["top right", "top left"]], 2),
    ],
)
def test_a_card_that_some_frames_split_stays_one_unless_they_show_a_further_index(later, count):
    centre = 1000 + 700j
    whole = [mark("R7", corner, centre) for corner in list(CORNERS)[:4]]
    split = [
        [mark("R7", corner, centre + (count - 1) * part * 120) for corner in corners]
        for part, corners in enumerate(later)
    ]
    assert len(hand_of([whole], split, split, split).counted) == count
