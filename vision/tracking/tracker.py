"""Frames in, hands out: one result for each hand that is shown to a camera."""

from collections import Counter
from dataclasses import dataclass, replace

from vision.deck import Deck
from vision.geometry import Array
from vision.photo import Photo
from vision.pyramid import Pyramid
from vision.reader import Reader, decode
from vision.reading import Problem, Reading
from vision.recognition.clusters import HAND_GAP
from vision.recognition.detections import reading_of
from vision.recognition.pipeline import FILM
from vision.recognition.problems import problems_of_frame
from vision.tracking.background import Background, Thumbnail
from vision.tracking.follower import Follower
from vision.tracking.hands import Hand, Moment, Need, View

_GONE, _TAKEN_OVER, _GLIMPSED = 0.45, 0.25, 0.25
"""Seconds: without a hand, of another in its place, and the least that an unsettled hand must stay."""
_COMING_IN = 0.7
"""Seconds in which a hand is blurred by its way into view, and may pass for another."""
_BACK_AGAIN = 1.2
"""The same cards after a shorter break, as when the camera finds its focus, are the same showing."""
_LOOK_ROUND, _STILL_THERE = 1.0, 2.0
"""Seconds between readings while nothing changes: with no hand, and with one that is given."""
_SAME_HAND = 0.6
"""The share of cards that two views of one hand have in common, at least."""
_PROBLEMS = {Need.WHOLE: Problem.CUT_OFF, Need.SPREAD: Problem.CROWDED, Need.CLOSER: Problem.CROWDED}


@dataclass(frozen=True)
class ShownHand:
    at: float
    reading: Reading
    """With the places of `frame`. A card that it does not show has no `spots`, and may lie outside it."""
    frame: object
    """The one that shows the hand best, as it was given."""


@dataclass(frozen=True)
class Glimpse:
    reading: Reading
    """The hand so far, with the places of the latest frame."""
    need: Need | None
    shown: ShownHand | None = None
    """Once for each hand: as soon as it is settled, or else when it has left."""


class Tracker:
    """For one camera, and one thread at a time. It needs about three frames a second."""

    def __init__(
        self, reader: Reader, deck: Deck | None = None, whole_view: bool = False, growing: bool = False
    ) -> None:
        """With `whole_view` all cards count, also those that lie still or far apart, as a phase does.

        With `growing` a hand is given again when more cards have been laid beside it.
        """
        self._growing = growing
        self._larger: Hand | None = None
        self._follower, self._whole_view = Follower(reader.networks, reader.memories(deck)), whole_view
        self._background = Background()
        self._hand: Hand | None = None
        self._rival: Hand | None = None
        self._last_given: Hand | None = None
        self._missing = False
        self._problems: set[Problem] = set()

    def see(self, frame: Photo | bytes | Array, at: float) -> Glimpse:
        """`frame` is a picture file's bytes or an RGB array, and `at` in seconds. Raises `PhotoError`."""
        photo = Photo(frame) if isinstance(frame, bytes) else frame
        picture = decode(photo, FILM) if isinstance(photo, Photo) else Pyramid(photo)
        thumbnail = Thumbnail(picture)
        cards = self._follower.cards_in(picture, thumbnail, at, self._patience)
        front = cards if self._whole_view else self._background.in_front(thumbnail, cards, at)
        if is_read := self._follower.read_at == at:
            self._problems = problems_of_frame(picture, front)
        view = View(at, picture.size, front, self._problems, frame, is_read)
        shown = self._follow(view)
        if self._growing and self._hand and self._hand.is_given and not self._missing:
            self._grow(self._hand, view)
        hand = self._hand
        if hand and not shown and is_read and hand.is_settled:
            shown = self._give(hand, at)
        if not hand or self._missing:
            return Glimpse(Reading(), self._need_with_no_hand(view), shown)
        return Glimpse(_pooled(hand, hand.now), Need.NEXT if hand.is_given else hand.need, shown)

    def finish(self) -> ShownHand | None:
        """The unsettled hand that is in view when the frames end."""
        hand, self._hand, self._rival = self._hand, None, None
        return self._give(hand, hand.now.view.at) if hand else None

    @property
    def _patience(self) -> float:
        if self._rival or self._larger or (self._hand and not self._hand.is_given):
            return 0
        return _STILL_THERE if self._hand else _LOOK_ROUND

    def _need_with_no_hand(self, view: View) -> Need:
        if self._background.has_far_hand:
            return Need.CLOSER
        return Need.LIGHT if Problem.TOO_DARK in view.problems else Need.CARDS

    def _follow(self, view: View) -> ShownHand | None:
        """Returns a hand that has left unsettled."""
        hand, rival = self._hand, self._rival
        self._missing = not (hand and _goes_on(hand, view, strictly=hand.is_given and self._missing))
        if not self._missing or not view.marked:
            self._rival = None
        elif not (rival and _goes_on(rival, view)):
            self._rival = Hand(view, in_one_piece=not self._whole_view)
        rival = self._rival
        taken_over = rival and view.at - rival.began >= _TAKEN_OVER
        if hand and not taken_over and view.at - hand.now.view.at < _GONE:
            return None
        if hand and not self._missing:
            return None
        self._hand, self._rival, self._missing = rival, None, not rival
        has_left = hand and not (rival and _has_become(hand, rival))
        return self._give(hand, view.at) if hand and has_left else None

    def _grow(self, hand: Hand, view: View) -> None:
        if len(view.marked) <= len(hand.now.seen):
            self._larger = None
        elif not (self._larger and _goes_on(self._larger, view)):
            self._larger = Hand(view, in_one_piece=not self._whole_view)
        elif self._larger.is_settled and _names(self._larger) > _names(hand):
            self._hand, self._larger, self._last_given = self._larger, None, None

    def _give(self, hand: Hand, at: float) -> ShownHand | None:
        if hand.is_given or not hand.counted or hand.now.view.at - hand.began < _GLIMPSED:
            return None
        reading, last = _pooled(hand, hand.best), self._last_given
        if not hand.is_settled or hand.need:
            problem = _PROBLEMS.get(hand.need or Need.STILL, None if not reading.sure else Problem.BLURRED)
            reading = replace(reading, problems=(problem,) if problem else ())
        hand.is_given, self._last_given = True, hand
        if last and _repeats(hand, last):
            return None
        return ShownHand(at, reading, hand.best.view.frame)


def _goes_on(hand: Hand, view: View, strictly: bool = False) -> bool:
    """Gives the view to the hand, if it shows that hand."""
    alignment = hand.aligned(view)
    counts = len(view.marked), len(hand.in_view(view, alignment.placing))
    if not alignment.alike or alignment.alike < (_SAME_HAND * max(counts) if strictly else min(counts) / 2):
        return False
    hand.take(view, alignment)
    return True


def _names(hand: Hand) -> Counter[int]:
    return Counter(track.name for track in hand.counted)


def _has_become(hand: Hand, rival: Hand) -> bool:
    """A fan that comes in or opens is misread for some frames, and may then pass for another hand."""
    if hand.now.view.at - hand.began < _COMING_IN:
        return True
    before, now = Counter(track.name for track in hand.tracks if track.is_sure) or _names(hand), _names(rival)
    return now.total() > len(hand.counted) and (before & now).total() >= _SAME_HAND * before.total()


def _repeats(hand: Hand, last: Hand) -> bool:
    names, before = _names(hand), _names(last)
    shared = (names & before).total() / max(names.total(), before.total())
    return hand.began - last.now.view.at < _BACK_AGAIN and shared >= _SAME_HAND


def _pooled(hand: Hand, moment: Moment) -> Reading:
    cards = [track.pooled(moment.seen.get(track), moment.placing) for track in hand.likely]
    edges = hand.now.edges if hand.need is Need.SPREAD else ()
    placed = [one.placed(hand.now.placing.inverse).placed(moment.placing) for one in edges]
    return reading_of([*cards, *placed], moment.view.size, HAND_GAP)
