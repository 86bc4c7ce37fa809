"""Says what is wrong with a photo, so that the next one can be better."""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Array, Frame, Pose
from vision.pyramid import Pyramid
from vision.reading import SURE_ABOVE, Problem
from vision.recognition.detections import NAMELESS, Detection

_DARK = 70
"""How bright the brightest parts are, of 255."""
_SOFT = 0.3
"""The steepest edge, as a share of the contrast for each pixel of the crop."""
_WASHED_OUT = 70
_HIDDEN = 0.1
"""The expected number of uncounted cards from which a hand is not sure."""
_SIDE, _SPAN = 40, 110
_GREY = np.array([0.299, 0.587, 0.114])


def problems_of_photo(picture: Pyramid, cards: Sequence[Detection], is_hand: bool) -> set[Problem]:
    """With those that a film's other frames would make up for."""
    problems = problems_of_frame(picture, cards, is_hand)
    if is_hand and any(card.is_half_hidden for card in cards):
        problems.add(Problem.CROWDED)
    if not _poses(cards) and not problems and _is_blurred(picture):
        problems.add(Problem.BLURRED)
    return problems


def problems_of_frame(picture: Pyramid, cards: Sequence[Detection], is_hand: bool = True) -> set[Problem]:
    """On a table, piles hide cards and other cards lie at the picture's edge, and neither is a problem."""
    if not (poses := _poses(cards)):
        return {Problem.TOO_DARK} if np.percentile(picture.pixels[::16, ::16] @ _GREY, 99) < _DARK else set()
    problems = set(filter(None, (_cause(picture, card) for card in cards if _is_unclear(card))))
    if is_hand and _may_go_on_outside(picture, poses):
        problems.add(Problem.CUT_OFF)
    if is_hand and sum(card.hidden for card in cards) > _HIDDEN:
        problems.add(Problem.CROWDED)
    if _is_nearly_black(picture):
        problems.add(Problem.TOO_DARK)
    return problems


def _poses(cards: Sequence[Detection]) -> list[Pose]:
    return [card.pose for card in cards if card.is_counted and not card.is_edge]


def _is_unclear(card: Detection) -> bool:
    doubtful = card.existence * card.chances[:NAMELESS].max() < SURE_ABOVE
    return not card.is_edge and (not card.is_counted or (doubtful and not card.is_nameless))


def _is_blurred(picture: Pyramid) -> bool:
    longest = max(picture.width, picture.height)
    size = (max(4, 256 * side // longest - 2) for side in (picture.width, picture.height))
    grey = picture.crop(Frame(picture.size / 2, longest / 256), *size) @ _GREY
    return _contrast(grey) > 40 and _steepness(grey) < _SOFT / 2


def _may_go_on_outside(picture: Pyramid, poses: Sequence[Pose]) -> bool:
    """Whether a hand runs so far out of the picture that more cards could lie beyond its edge."""
    sides = (pose.centre + share * pose.across for pose in poses for share in (-0.5, 0.5))
    return len(poses) > 1 and not all(map(picture.holds, sides))


def _is_nearly_black(picture: Pyramid) -> bool:
    """The classifier evens out brightness, so it does not notice when little but noise is left."""
    return int(picture.pixels[::16, ::16].max()) < _DARK / 2


def _cause(picture: Pyramid, card: Detection) -> Problem | None:
    frame = Frame(card.index, card.pose.unit)
    if not all(picture.holds(frame.to_picture(reach)) for reach in (35, -35, 35j, -35j)):
        return Problem.CUT_OFF
    crop = picture.crop(Frame(frame.origin, frame.unit * _SPAN / _SIDE), _SIDE, _SIDE)
    weakest = crop.min(axis=2)  # White numerals stand out from every ink in this channel.
    if np.percentile(crop.max(axis=2), 95) < _DARK:
        return Problem.TOO_DARK
    if _contrast(weakest) < _WASHED_OUT and np.percentile(weakest, 5) > 150:
        return Problem.GLARE
    if _steepness(weakest) < _SOFT:
        return Problem.BLURRED
    return Problem.CROWDED if card.visible < 0.8 else None


def _contrast(grey: Array) -> float:
    low, high = np.percentile(grey, (3, 97))
    return float(high - low)


def _steepness(grey: Array) -> float:
    slopes = np.hypot(*np.gradient(grey.astype(np.float32)))
    return float(np.percentile(slopes, 98)) / (_contrast(grey) + 1)
