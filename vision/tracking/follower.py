"""Finds the cards in each frame of a film, and reads them again only where that can tell something new."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.geometry import Array, Frame
from vision.pyramid import Pyramid
from vision.recognition.detections import Detection
from vision.recognition.detector import find_at, fitting_size
from vision.recognition.networks import Networks
from vision.recognition.pipeline import FILM, cards_of, read_finds
from vision.recognition.recall import Memory
from vision.tracking.background import Thumbnail

_SOONEST = 0.15
"""Seconds. Frames that follow each other more closely go wrong together, so reading both tells little."""
_PATCH, _REACH, _PIXEL = 14, 8, 10
"""An index's patch and how far it may move, in pixels of that many face pixels."""
_WINDOWS = np.array([np.pad(np.ones(_PATCH), (way, 2 * _REACH - way)) for way in range(2 * _REACH + 1)])
"""Which rows or columns a patch covers, for each way that it may have moved."""
_SAME_PATCHES = 0.7
"""The least correlation, as a mean over the cards."""
_CHANGE, _MOST_CHANGED = 75, 0.025
"""The step in brightness, of 765, that changes a thumbnail's pixel; and the share that may change."""


class Follower:
    def __init__(self, networks: Networks, memories: Sequence[Memory]) -> None:
        self._networks, self._memories = networks, memories
        self._longest: float = FILM.first_looks[0]
        self._cards: list[Detection] = []
        self._patches: list[Array] = []
        self._size, self._grey = 0j, np.zeros(0)
        self.read_at = -math.inf

    def cards_in(self, picture: Pyramid, thumbnail: Thumbnail, at: float, patience: float) -> list[Detection]:
        """For `patience` seconds after the cards were read, only a change has them read again."""
        age = at - self.read_at if self._size == picture.size else math.inf
        if age < _SOONEST:
            self._follow(picture)  # Cards that it loses move too fast to be read, and stay where they were.
        elif age >= patience or self._has_changed(thumbnail) or not self._follow(picture):
            self._read(picture)
            self._size, self._grey, self.read_at = picture.size, thumbnail.grey, at
        return self._cards

    def _read(self, picture: Pyramid) -> None:
        finds = find_at(self._networks, picture, self._longest)
        # The next frame is a cheaper second look than this one at another scale.
        self._longest = (
            fitting_size(finds, picture, self._longest, FILM.longest) if finds else FILM.first_looks[0]
        )
        seen = read_finds(self._networks, picture, finds)
        self._cards = cards_of(self._networks, picture, *seen, self._memories)
        self._patches = [_around(picture, card, _PATCH) for card in self._cards]

    def _has_changed(self, thumbnail: Thumbnail) -> bool:
        """Beside the cards."""
        changed = _changed(self._grey, thumbnail.grey) & thumbnail.beside(self._cards)
        return bool(changed.mean() > _MOST_CHANGED)

    def _follow(self, picture: Pyramid) -> bool:
        """Moves the cards along. Fails if they have gone."""
        matches = [
            (card, *_best_match(patch, _around(picture, card, _PATCH + 2 * _REACH)))
            for card, patch in zip(self._cards, self._patches, strict=True)
        ]
        if sum(likeness - _SAME_PATCHES for card, _, likeness in matches if card.is_counted) < 0:
            return False
        # An index that is covered has no true match, and its card stays.
        self._cards = [
            card.placed(Frame(way * _PIXEL * abs(card.pose.unit), 1)) if likeness > _SAME_PATCHES else card
            for card, way, likeness in matches
        ]
        return True


def _changed(old: Array, new: Array) -> Array:
    """Which pixels are unlike all that were near them. So a camera may shake, and lose its focus."""
    near = np.pad(old, 1, "edge")
    near = np.stack([near[y : y + old.shape[0], x : x + old.shape[1]] for y in range(3) for x in range(3)])
    return np.asarray((new > near.max(axis=0) + _CHANGE) | (new < near.min(axis=0) - _CHANGE))


def _around(picture: Pyramid, card: Detection, side: int) -> Array:
    """The card's index, in the channel in which white stands out from every ink."""
    crop = picture.crop(Frame(card.index, _PIXEL * abs(card.pose.unit)), side, side)
    return np.asarray(np.minimum.reduce([*crop.transpose(2, 0, 1)]), np.float32)


def _best_match(patch: Array, region: Array) -> tuple[complex, float]:
    """The way from the region's middle to where it looks most like the patch, and the correlation there."""
    patch = patch - patch.mean()
    products = sliding_window_view(region, patch.shape).reshape(-1, patch.size) @ patch.ravel()
    spreads = _WINDOWS @ region**2 @ _WINDOWS.T - (_WINDOWS @ region @ _WINDOWS.T) ** 2 / patch.size
    likeness = products / np.sqrt(spreads.ravel().clip(0) * (patch**2).sum() + 1)
    row, column = divmod(int(likeness.argmax()), 2 * _REACH + 1)
    return complex(column - _REACH, row - _REACH), float(likeness.max())
