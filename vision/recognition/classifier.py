"""What each find says, and how its card lies."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from vision.geometry import Array, Frame, Pose
from vision.pyramid import Pyramid
from vision.recognition.detector import STRONG_FIND, Find
from vision.recognition.networks import (
    CENTRE_ZOOM,
    POSE_UNIT,
    STRANGE,
    Networks,
    Slot,
    card_chances,
    crops_of,
    probability,
    side_of,
    softmax,
)

CLOSER = (0.8, 0.64)
"""The zooms at which an unclear index is read again."""

_LEAST_PRESENCE, _LEAST_CORNER = 0.03, 0.08
_FURTHER_LOOKS = 2
_SETTLED, _UNSURE = 0.97, 0.85
_DISPUTED = 0.3
"""Where one network sees an index and the other a centre numeral, it is seldom a mark."""
_SAME_MARK = 36
"""Face pixels."""


@dataclass(frozen=True)
class Mark:
    place: complex
    pose: Pose
    """Of its card, with this mark upright."""
    slot: Slot
    presence: float
    """The probability that this is a mark at all."""
    ranks: Array
    """The probability of each of `RANKS`, and last that it is strange."""
    colours: Array
    """Of each ink, and then of each suit."""
    visible: float
    spread: complex
    """The expected error of the card's centre, across and down, in face pixels."""
    score: float
    """The detector's."""
    look: Array
    """Of length 1."""
    ink: Array
    printed: float
    sliver_odds: float = -math.inf
    """The log odds that a card with no readable mark peeps out beside this index."""

    @cached_property
    def chances(self) -> Array:
        return card_chances(self.ranks, self.colours)

    @property
    def frame(self) -> Frame:
        return Frame(self.place, self.pose.unit)

    @property
    def is_index(self) -> bool:
        return self.slot is not Slot.CENTRE

    @property
    def clarity(self) -> float:
        return self.presence * self.visible * float(self.chances.max())

    @property
    def precedence(self) -> float:
        """Marks are sorted by it."""
        return float(self.clarity * (self.score * self.sureness) ** 0.25)

    @property
    def sureness(self) -> float:
        """Compares looks at one mark: a look from the wrong side is vague about how the card lies."""
        return self.presence * 20 / max(abs(self.spread), 10)


@dataclass(frozen=True)
class Corner:
    """A bare one."""

    tip: Frame
    """With down pointing into the card."""
    score: float
    odds: float
    nameless_odds: float
    """The log odds that it is one, and that it is of a card with no readable mark."""


def identify_corners(networks: Networks, picture: Pyramid, finds: Sequence[Find]) -> list[Corner]:
    if not (finds := [find for find in finds if find.score > _LEAST_CORNER]):
        return []
    said = networks.classify(crops_of(picture, find.frame) for find in finds)["corner"].tolist()
    return [Corner(find.frame, find.score, *odds) for find, odds in zip(finds, said, strict=True)]


def identify(networks: Networks, picture: Pyramid, finds: Sequence[Find]) -> list[Mark]:
    """The clearest mark comes first."""
    marks = look_at(networks, picture, [(find.crop_frame, find.is_centre, find.score) for find in finds])
    aims = {number: find.crop_frame for number, find in enumerate(finds)}
    for look in range(_FURTHER_LOOKS):
        views = [
            (number, frame)
            for number, aim in aims.items()
            for frame in _further_views(finds[number], aim, marks[number], may_turn=look == 0)
        ]
        seen = look_at(networks, picture, [(frame, finds[n].is_centre, finds[n].score) for n, frame in views])
        best: dict[int, tuple[Frame, Mark]] = {}
        for (number, frame), mark in zip(views, seen, strict=True):
            if number not in best or mark.sureness > best[number][1].sureness:
                best[number] = frame, mark
        aims = {number: frame for number, (frame, _) in best.items()}
        for number, (_, mark) in best.items():
            marks[number] = _combined(marks[number], mark)
    marks = _distinct([mark for mark in marks if mark.presence > _LEAST_PRESENCE])
    return _looked_beside(networks, picture, _read_closely(networks, picture, marks))


def look_at(networks: Networks, picture: Pyramid, views: Sequence[tuple[Frame, bool, float]]) -> list[Mark]:
    """Each view is a crop's frame, whether the detector saw a centre numeral there, and its score."""
    if not views:
        return []
    heads = networks.classify(crops_of(picture, frame) for frame, _, _ in views)
    ranks = softmax(np.hstack([heads["rank"], heads["strange"]]))
    colours, slots = softmax(np.hstack([heads["colour"], heads["suit"]])), heads["slot"].argmax(axis=1)
    presence, visible, printed = (
        probability(heads[name][:, 0]) for name in ("is_mark", "visible", "printed")
    )
    looks = heads["look"] / (np.linalg.norm(heads["look"], axis=1, keepdims=True) + 1e-9)
    places = (heads["places"][:, 0::2] + 1j * heads["places"][:, 1::2]) * POSE_UNIT
    spreads = np.exp(heads["spread"]) * POSE_UNIT
    marks = []
    for row, (frame, is_centre, score) in enumerate(views):
        place, centre, across, down = places[row].tolist()
        pose = Pose(frame.to_picture(centre), across * frame.unit, down * frame.unit)
        slot = Slot(int(slots[row]))
        spread = complex(*spreads[row]) * abs(frame.unit / pose.unit)
        agreement = 1 if (slot is Slot.CENTRE) == is_centre else _DISPUTED
        said = float(presence[row]) * agreement, ranks[row], colours[row], float(visible[row])
        printing = looks[row], heads["ink"][row], float(printed[row])
        marks.append(Mark(frame.to_picture(place), pose, slot, *said, spread, score, *printing))
    return marks


def _further_views(find: Find, aim: Frame, mark: Mark, may_turn: bool) -> list[Frame]:
    """Where to look again at whatever was unclear or badly aimed."""
    views = []
    if may_turn and find.score > STRONG_FIND and mark.sureness < _UNSURE:
        # The detector is confident, so perhaps only its direction is wrong.
        # A quarter turn makes a left corner pass for a right one.
        turns = (1, -1, 2, -2) if find.is_centre else (1, -1, 4, 2 if mark.slot is Slot.RIGHT else -2)
        views = [Frame(aim.origin, aim.unit * cmath.rect(1, turn * math.pi / 4)) for turn in turns]
    if mark.presence < _LEAST_PRESENCE:
        return views
    better = Frame(mark.place, mark.pose.unit * (1 if mark.is_index else CENTRE_ZOOM))
    well_aimed = abs(better.unit / aim.unit - 1) < 0.16 and abs(aim.from_picture(mark.place)) < 10
    settled = not may_turn or mark.presence * mark.chances.max() > _SETTLED
    # The best of these replaces the mark, so a turned view never goes without the straight one.
    return [] if well_aimed and settled and not views else [*views, better]


def _read_closely(networks: Networks, picture: Pyramid, marks: list[Mark]) -> list[Mark]:
    """Some decks print their indices so small that the usual crop has too few pixels of them."""
    unclear = [n for n, mark in enumerate(marks) if mark.is_index and mark.ranks[:STRANGE].max() < _SETTLED]
    views = [
        (Frame(marks[n].place, marks[n].pose.unit * zoom), False, 0.0) for n in unclear for zoom in CLOSER
    ]
    closer = iter(look_at(networks, picture, views))
    for number in unclear:
        looks = [marks[number], *islice(closer, len(CLOSER))]
        weights = [look.presence for look in looks]
        ranks, colours = (
            np.average([getattr(look, name) for look in looks], axis=0, weights=weights)
            for name in ("ranks", "colours")
        )
        presence = max(marks[number].presence, float(np.mean(weights)))
        marks[number] = replace(marks[number], ranks=ranks, colours=colours, presence=presence)
    return marks


def _looked_beside(networks: Networks, picture: Pyramid, marks: list[Mark]) -> list[Mark]:
    """The detector misses most slivers: at its scale their corner and the index over it are one spot."""
    if whole := [n for n, mark in enumerate(marks) if mark.is_index and mark.presence * mark.visible > 0.6]:
        said = networks.find_slivers(side_of(picture, marks[n].frame, marks[n].slot) for n in whole)
        for number, odds in zip(whole, said.tolist(), strict=True):
            marks[number] = replace(marks[number], sliver_odds=odds)
    return marks


def _combined(first: Mark, second: Mark) -> Mark:
    weight = first.sureness**2 / (first.sureness**2 + 2 * second.sureness**2 + 1e-18)
    ranks, colours = (
        weight * getattr(first, name) + (1 - weight) * getattr(second, name) for name in ("ranks", "colours")
    )
    return replace(second, ranks=ranks, colours=colours)


def _distinct(marks: list[Mark]) -> list[Mark]:
    marks = sorted(marks, key=lambda mark: -mark.precedence)
    places = np.array([mark.place for mark in marks])
    indices = np.array([mark.is_index for mark in marks], bool)
    covered = np.zeros(len(marks), bool)
    kept = []
    for number, mark in enumerate(marks):
        if not covered[number]:
            kept.append(mark)
            reach = _SAME_MARK * abs(mark.pose.unit) * (1 if mark.is_index else CENTRE_ZOOM)
            covered |= (np.abs(places - mark.place) < reach) & (indices == mark.is_index)
    return kept
