"""One hand from the frame in which it comes into view: its cards, and whether they are all there."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from statistics import median

from vision.geometry import Frame
from vision.reading import SURE_ABOVE, Problem
from vision.recognition.clusters import clusters, spread_order
from vision.recognition.detections import Detection
from vision.tracking.background import ONE_HAND
from vision.tracking.tracks import Alignment, Track, align

CALM_WAIT, RESTLESS_WAIT = 0.45, 0.95
"""Seconds with no new card after which a hand is settled. While its cards shift, one may yet come out."""
_PATIENCE = 4.0
"""Seconds after which a doubt that holding still does not mend is left to a person."""
_SHIFTED, _OTHER_CORNER = 12, 150
_BEYOND, _BESIDE = 130, 130
"""Face pixels: where a next card's index would be, and an edge's way from its card."""
_SIDE_ROOM = 1.15


class Need(StrEnum):
    """What the person who shows the cards should do."""

    CARDS = "cards"
    CLOSER = "closer"
    SPREAD = "spread"
    WHOLE = "whole"
    STILL = "still"
    LIGHT = "light"
    NEXT = "next"


@dataclass(frozen=True)
class View:
    """The cards in front in one frame."""

    at: float
    size: complex
    cards: Sequence[Detection]
    problems: set[Problem]
    frame: object
    is_read: bool = True
    """Or else its cards were only followed, and are no further evidence."""

    @property
    def marked(self) -> list[Detection]:
        return [one for one in self.cards if not one.is_edge]

    def holds(self, point: complex) -> bool:
        return 0 <= point.real < self.size.real and 0 <= point.imag < self.size.imag


@dataclass(frozen=True)
class Moment:
    view: View
    placing: Frame
    seen: dict[Track, Detection]
    edges: Sequence[Detection] = ()
    """Those that are of no card which an earlier frame showed."""

    @property
    def clarity(self) -> float:
        return sum(one.existence * one.chances.max() for one in self.seen.values())


class Hand:
    def __init__(self, view: View, in_one_piece: bool) -> None:
        self._in_one_piece = in_one_piece
        self.began = self._changed = view.at
        self.tracks: list[Track] = []
        unit = median(abs(one.pose.unit) for one in view.marked)
        self.now = self.best = Moment(view, Frame(view.size / 2, unit), {})
        self.is_given = False
        self._recent: deque[Moment] = deque()
        self._names: list[int] = []
        self._learn(view, self.aligned(view))

    def aligned(self, view: View) -> Alignment:
        return align(self.tracks, self.now.placing, view.marked)

    def in_view(self, view: View, placing: Frame) -> list[Track]:
        return [track for track in self.tracks if view.holds(placing.to_picture(track.last.index))]

    def take(self, view: View, alignment: Alignment) -> None:
        if view.is_read:
            self._learn(view, alignment)
        else:
            self.now = replace(self.now, view=view, placing=alignment.placing, seen=alignment.pairs)

    def _learn(self, view: View, alignment: Alignment) -> None:
        placing, seen = alignment.placing, dict(alignment.pairs)
        inwards = placing.inverse
        missed = [track for track in self.in_view(view, placing) if track not in seen]
        new = {one.placed(inwards): one for one in view.marked if one not in seen.values()}
        for track, detection in seen.items():
            own = detection.placed(inwards)
            if half := next((other for other in new if track.accounts_for(own, other)), None):
                own = replace(own, indices=own.indices + half.indices)
                del new[half]
            track.see(own)
        if not self.is_given:  # Or else the next hand could grow out of this one.
            seen |= {Track(placed): one for placed, one in new.items()}
            for track in missed:
                track.miss()
        self.tracks = [track for track in dict.fromkeys([*self.tracks, *seen]) if not track.is_forgotten]
        edges = [one for one in view.cards if one.is_edge and not _is_of(one.placed(inwards), missed)]
        self.now = Moment(view, placing, seen, edges)
        self.best = max(self.now, self.best, key=lambda moment: moment.clarity)
        self._recent.append(self.now)
        while len(self._recent) > 2 and view.at - self._recent[1].view.at >= CALM_WAIT:
            self._recent.popleft()
        self.counted = [track for track in self.tracks if track.is_counted]
        self._order = _in_order(self.counted)
        self._note_room()
        self.need = self._need()
        if (names := [track.name for track in self.counted]) != self._names or not self._ends_seen:
            self._names, self._changed = names, view.at

    @property
    def likely(self) -> list[Track]:
        return [track for track in self.tracks if track.existence > 1 - SURE_ABOVE]

    def _need(self) -> Need | None:
        if not self.counted:
            return Need.STILL
        if self._in_one_piece and len(clusters([track.last.pose for track in self.counted], ONE_HAND)) > 1:
            return Need.CLOSER
        if self._ends_seen < 2:  # One frame may miss a card at the picture's edge.
            return Need.WHOLE
        if 2 * sum(map(self._hides_a_card, self._recent)) >= len(self._recent) or self.now.edges:
            return Need.SPREAD
        if all(track.is_sure for track in self.likely):
            return None
        problems = self.now.view.problems
        if Problem.TOO_DARK in problems or Problem.GLARE in problems:
            return Need.LIGHT
        return Need.STILL

    @property
    def is_settled(self) -> bool:
        waited, need = self.now.view.at - self._changed, self.need
        if need:
            return need in (Need.STILL, Need.LIGHT) and bool(self.counted) and waited >= _PATIENCE
        return waited >= (CALM_WAIT if self._is_calm else RESTLESS_WAIT)

    @property
    def _is_calm(self) -> bool:
        """One card is never calm: it may be the top of a fan that has not opened."""
        order, then, now = self._order, self._recent[0], self.now
        if len(order) < 2 or any(
            len(moment.seen) < len(self.in_view(moment.view, moment.placing)) for moment in self._recent
        ):
            return False
        # A row that passes through the view may bring more cards.
        row, way = order[-1].last.index - order[0].last.index, now.placing.from_picture(then.placing.origin)
        if abs((way * row.conjugate()).real) > _BEYOND * abs(row):
            return False
        shared = [track for track in order if track in then.seen and track in now.seen]
        gaps = (
            [
                abs((m.seen[one].index - m.seen[other].index) / m.placing.unit)
                for one, other in pairwise(shared)
            ]
            for m in (then, now)
        )
        return not any(_SHIFTED < abs(old - new) < _OTHER_CORNER for old, new in zip(*gaps, strict=True))

    @property
    def _ends_seen(self) -> int:
        return min(self._order[0].seen_as_end, self._order[-1].seen_as_end) if self._order else 0

    def _hides_a_card(self, moment: Moment) -> bool:
        all_seen = all(track in moment.seen for track in self.counted)
        return bool(moment.edges) or (all_seen and Problem.CROWDED in moment.view.problems)

    def _note_room(self) -> None:
        order, view, placing = self._order, self.now.view, self.now.placing
        for end, inner in ({order[0]: order[:2][-1], order[-1]: order[-2:][0]} if order else {}).items():
            pose, outwards = end.last.pose, end.last.pose.centre - inner.last.pose.centre
            beyond = end.last.index + _BEYOND * outwards / (abs(outwards) or 1)
            points = (beyond, *(pose.centre + side * pose.across for side in (-_SIDE_ROOM, _SIDE_ROOM)))
            end.seen_as_end += end in self.now.seen and all(
                view.holds(placing.to_picture(at)) for at in points
            )


def _in_order(tracks: Sequence[Track]) -> list[Track]:
    if not tracks:
        return []
    order = spread_order([track.last.index for track in tracks], [track.last.pose for track in tracks])
    return [tracks[position] for position in order]


def _is_of(edge: Detection, tracks: Sequence[Track]) -> bool:
    return any(
        track.is_counted and min(abs(edge.index - corner) for corner in track.last.pose.corners) < _BESIDE
        for track in tracks
    )
