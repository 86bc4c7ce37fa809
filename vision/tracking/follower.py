"""Finds the cards in each frame of a film, and reads them again only where that can tell something new."""

import math
from collections.abc import Sequence

import numpy as np

from vision.geometry import Frame
from vision.pyramid import Pyramid
from vision.recognition.detections import Detection
from vision.recognition.detector import Find, distinct, find_at, fitting_size
from vision.recognition.grouping import group
from vision.recognition.networks import Kind, Networks
from vision.recognition.pipeline import FILM, named, read_finds
from vision.recognition.recall import Memory

_STALE = 0.5
"""Seconds after which the cards are read again in any case."""
_STEP = 45
"""Face pixels: less than the way from one index of a fan to the next."""
_CLEAR_FIND = 0.5


class Follower:
    def __init__(self, networks: Networks, memories: Sequence[Memory]) -> None:
        self._networks, self._memories = networks, memories
        self._longest: float = FILM.first_looks[0]
        self._finds: list[Find] = []
        self._cards: list[Detection] = []
        self._read_at = -math.inf

    def cards_in(self, picture: Pyramid, at: float, is_known: bool) -> list[Detection]:
        """`is_known` says that the last frame's cards need no second opinion."""
        finds = find_at(self._networks, picture, self._longest)
        # The next frame is a cheaper second look than this one at another scale.
        self._longest = (
            fitting_size(finds, picture, self._longest, FILM.longest) if finds else FILM.first_looks[0]
        )
        marks = [find for find in finds if find.kind is not Kind.BARE_CORNER]
        followed = self._followed(marks) if is_known and at - self._read_at < _STALE else None
        if followed is None:
            found = group(self._networks, *read_finds(self._networks, picture, distinct(finds)), picture.size)
            followed, self._read_at = named(found, picture, self._memories), at
        self._finds, self._cards = marks, followed
        return followed

    def _followed(self, finds: Sequence[Find]) -> list[Detection] | None:
        """The last frame's cards, moved along. None if a mark has come or gone."""
        if not finds or not self._finds:
            return None
        old, new = (np.array([find.frame.origin for find in some]) for some in (self._finds, finds))
        for find in finds:
            if find.score > _CLEAR_FIND and abs(old - find.frame.origin).min() > _STEP * abs(find.frame.unit):
                return None
        moved = []
        for card in self._cards:
            before = old[abs(old - card.index).argmin()]
            shift = complex(new[abs(new - before).argmin()] - before)
            if card.is_counted and abs(shift) > _STEP * abs(card.pose.unit):
                return None
            moved.append(card.placed(Frame(shift, 1)))
        return moved
