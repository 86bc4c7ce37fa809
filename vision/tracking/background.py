"""Tells a hand from what lies on the table: a hand moves on its own, and the table only with the camera."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from vision.geometry import Array, Frame
from vision.pyramid import Pyramid
from vision.recognition.clusters import clusters
from vision.recognition.detections import Detection

ONE_HAND = 260
"""The widest gap within a hand, in face pixels."""

_NEAR = {(True, False): 0.16, (True, True): 0.33, (False, False): 0.34, (False, True): 0.55}
"""The least height of a hand's cards, as a share of the picture's shorter side. By whether they are several,
and whether they came into view with the table."""
_FURTHER = 1.28
"""Cards that are this much smaller than the next larger one lie behind it."""
_SAME_SPOT, _SAME_PLACE, _TAKEN_UP, _AMONG, _NUDGED = 15, 60, 40, 200, 700
"""Face pixels."""
_LATELY, _REMEMBERED = 0.5, 10
"""Seconds."""
_THUMBNAIL, _TEXTURE = (64, 48), 8


class Thumbnail:
    def __init__(self, picture: Pyramid) -> None:
        width, height = _THUMBNAIL
        self.size, self._unit = picture.size, max(picture.width / width, picture.height / height)
        red, green, blue = picture.crop(Frame(self.size / 2, self._unit), width, height).transpose(2, 0, 1)
        self.grey: Array = red.astype(np.int16) + green + blue

    def beside(self, cards: Sequence[Detection]) -> Array:
        """Which pixels are clear of the cards."""
        height, width = self.grey.shape
        x, y = np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2
        centres = np.array([(card.pose.centre - self.size / 2) / self._unit for card in cards])[:, None]
        reaches = np.array([0.7 * card.height / self._unit for card in cards])[:, None]
        across, room = (x - centres.real) ** 2, reaches**2 - (y - centres.imag) ** 2
        return np.asarray((across[:, None] > room[..., None]).all(axis=0))


@dataclass(eq=False)
class _Lying:
    card: Detection
    resting: Detection
    """As it lay when the camera last moved."""
    height: float
    since: float
    seen: float
    is_table: bool
    """Whether it came into view with the table."""

    def is_remembered(self, at: float) -> bool:
        """For as long as it lay there, since a hand's cards may pass for lying ones in a blurred frame."""
        return self.is_table or at - self.seen <= min(self.seen - self.since + _LATELY, _REMEMBERED)

    def has_stayed(self, card: Detection) -> bool:
        """A mark's place is exact, while a hand in front of it upsets a card's size and centre."""
        old, new = (self.resting.pose.centre, *self.resting.indices), (card.index, *card.indices)
        return bool(self.card.chances @ card.chances > 0.5) and any(
            abs(one - other) < _SAME_SPOT * abs(self.resting.pose.unit) for one in old for other in new
        )

    def has_grown(self, card: Detection) -> bool:
        return card.height > _FURTHER * self.height


class Background:
    def __init__(self) -> None:
        self._lying: list[_Lying] = []
        self._front: list[Detection] = []
        self._texture: Array | None = None
        self._moved = -math.inf
        self.has_far_hand = False
        """Whether the last frame showed cards that somebody may hold too far away. A lone pile is none."""

    def in_front(self, picture: Thumbnail, cards: Sequence[Detection], at: float) -> list[Detection]:
        is_first = self._texture is None
        stillness = self._stillness(picture, cards)
        self._moved = at if stillness < 0 else self._moved
        with_table = is_first or at - self._moved < _LATELY
        lying = self._recognised(cards, at, is_still=stillness > 0)
        others = [card for card in cards if card not in lying]
        nearest = _nearest([card for card in others if not card.is_edge])
        front = self._held(nearest, picture.size, with_table, lying)
        # The top card of a closed fan passes for a pile until the fan opens.
        among = {
            card: one
            for card, one in lying.items()
            if not one.has_grown(card) and any(_is_among(card, other) for other in front)
        }
        front += among
        taken = [one for card, one in among.items() if _is_clear(card)]
        self._lying = [one for one in self._lying if one not in taken]
        self._lying += [
            _Lying(card, card, card.height, at, at, with_table)
            for card in others
            if card not in front and card.existence > 0.9 and not card.is_edge
        ]
        behind = [one for one in self._lying if one.seen == at]
        self.has_far_hand = len(behind) > 1 or any(not one.is_table for one in behind)
        self._front = front
        return front + [
            card for card in others if card.is_edge and any(_is_among(card, one) for one in front)
        ]

    def _stillness(self, picture: Thumbnail, cards: Sequence[Detection]) -> int:
        """Whether what is around the cards stands still (1), has moved (-1), or is too plain to tell (0)."""
        # Across and down apart: wood looks the same after a nudge along its grain.
        texture = np.array(
            [np.diff(picture.grey, 2, axis=1)[1:-1], np.diff(picture.grey, 2, axis=0)[:, 1:-1]]
        )
        texture *= picture.beside(cards)[1:-1, 1:-1]
        before, self._texture = self._texture, np.sign(texture) * (abs(texture) > _TEXTURE)
        both = self._texture * (0 if before is None else before)
        agreements = [way.sum() / count for way in both if (count := np.count_nonzero(way)) > way.size / 25]
        if min(agreements, default=1) < 0.5:
            return -1
        return int(len(agreements) == 2 and min(agreements) > 0.9)

    def _recognised(self, cards: Sequence[Detection], at: float, is_still: bool) -> dict[Detection, _Lying]:
        """The cards that were seen lying before. One that has been taken up is forgotten."""
        self._lying = [one for one in self._lying if one.is_remembered(at)][-100:]
        stayed = {card: one for one in self._lying for card in cards if one.has_stayed(card)}
        left = [one for one in self._lying if one not in stayed.values()]
        pairs = [(_apart(one.card, card), one, card) for one in left for card in cards if card not in stayed]
        found = dict(stayed)
        for apart, one, card in sorted(pairs, key=lambda pair: pair[0]):
            if card in found or one in found.values() or not _looks_like(one.card, card):
                continue
            is_alone = not any(_is_among(card, other) for other in self._front)
            if apart < _SAME_PLACE or (
                apart < _NUDGED and is_alone and (at - one.seen < _LATELY or not is_still)
            ):
                found[card] = one
        for card, one in list(found.items()):
            if card in stayed:
                one.seen = at
            elif _is_clear(card):
                if not is_still or at - one.seen > _LATELY:
                    one.resting = card
                moved = abs((card.pose.centre - one.resting.pose.centre) / card.pose.unit) > _TAKEN_UP
                if moved or one.has_grown(card):
                    self._lying.remove(one)
                    del found[card]
                one.card, one.seen = card, at
        return found

    def _held(
        self, cards: Sequence[Detection], size: complex, with_table: bool, lying: Collection[Detection]
    ) -> list[Detection]:
        held = []
        for cluster in clusters([card.pose for card in cards], ONE_HAND):
            some = [cards[position] for position in cluster]
            goes_on = any(_is_among(card, other) for card in some for other in self._front)
            are_several = goes_on or sum(card.is_counted for card in some) > 1
            # Such as the part of a laid phase that a hand has covered.
            lie_with = any(_is_among(card, other, 2 * _AMONG) for card in some for other in lying)
            least = _NEAR[are_several, (with_table or lie_with) and not goes_on]
            if median(card.height for card in some) > least * min(size.real, size.imag):
                held += some
        return held


def _nearest(cards: Sequence[Detection]) -> list[Detection]:
    """Leaves out what lies further from the camera than the nearest clear cards."""
    clear = sorted((card.height for card in cards if card.existence > 0.9), reverse=True)
    least = next((near for near, far in pairwise([*clear, 0]) if near > _FURTHER * far), 0)
    return [card for card in cards if card.height * _FURTHER >= least]


def _apart(one: Detection, other: Detection) -> float:
    return min(abs(one.index - other.index), abs(one.pose.centre - other.pose.centre)) / abs(one.pose.unit)


def _looks_like(one: Detection, other: Detection) -> bool:
    """In size and direction, and in name unless that is unclear."""
    turn = one.pose.unit / other.pose.facing(one.pose).unit
    return abs(turn - 1) < 0.3 and (not _is_clear(other) or bool(one.chances @ other.chances > 0.05))


def _is_clear(card: Detection) -> bool:
    return bool(card.existence * card.chances[:-1].max() > 0.9) and card.visible > 0.8


def _is_among(card: Detection, other: Detection, reach: float = _AMONG) -> bool:
    """Whether they overlap by much, and are about as near to the camera."""
    is_near = abs(card.pose.centre - other.pose.centre) < reach * abs(other.pose.unit)
    return is_near and abs(math.log(card.height / other.height)) < 0.15
