"""A card in a picture, in the terms that photos and films share, and the reading that such cards make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import Card
from vision.geometry import FACE_HEIGHT, Array, Frame, Pose
from vision.reading import Alternative, Point, Reading, SeenCard, Spot, UnknownCard
from vision.recognition.clusters import clusters, spread_order
from vision.recognition.grouping import COUNTED_ABOVE, Candidate
from vision.recognition.networks import CARDS, known_as

NAMELESS = len(CARDS)
"""Among the chances: that of a card which cannot be named."""

_ALTERNATIVES, _LEAST_ALTERNATIVE = 4, 0.005
_GUESSES, _LEAST_GUESS = 2, 0.03
_WHOLE = 7 / 8
"""Where less of an index shows, a digit or a whole card may be hidden, however clear the rest looks."""


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Pose
    index: complex
    chances: Array
    """Of each of `CARDS` and of `NAMELESS`, if it is a card."""
    existence: float
    is_nameless: bool
    spots: tuple[Spot, ...] = ()
    taught: Card | None = None
    visible: float = 1.0
    """How much shows of the mark that shows most."""
    hidden: float = 0.0
    """The expected number of cards beside it that are not counted."""
    is_printed: bool = True
    """Whether it looks like a deck that the model was trained on."""
    indices: tuple[complex, ...] = ()
    """The places of all that show."""

    @classmethod
    def of(cls, card: Candidate, size: complex) -> "Detection":
        whole = [mark for mark in card.marks if mark.presence * mark.visible > 0.7] or card.marks[:1]
        spots = tuple(Spot.of(mark.frame, size, not mark.is_index) for mark in whole)
        named = card.chances, card.existence, card.is_strange, spots, card.taught
        visible = max((mark.visible for mark in card.marks), default=0)
        is_printed = all(mark.printed > 0.5 for mark in card.marks[:1])
        indices = tuple(mark.place for mark in card.marks if mark.is_index)
        return cls(card.pose, card.index, *named, visible, card.hidden, is_printed, indices)

    def card(self, position: int) -> Card:
        """That of `CARDS`, or in its place the joker or action card that a lesson has named."""
        return self.taught if self.taught and known_as(self.taught) == CARDS[position] else CARDS[position]

    @property
    def height(self) -> float:
        return abs(self.pose.unit) * FACE_HEIGHT

    @property
    def is_counted(self) -> bool:
        return self.existence > COUNTED_ABOVE

    @property
    def is_edge(self) -> bool:
        """Whether no mark of it shows."""
        return self.is_nameless and not self.spots

    @property
    def is_half_hidden(self) -> bool:
        return self.is_counted and not self.is_edge and self.visible < _WHOLE

    def placed(self, frame: Frame) -> "Detection":
        pose = Pose(
            frame.to_picture(self.pose.centre), self.pose.across * frame.unit, self.pose.down * frame.unit
        )
        indices = tuple(map(frame.to_picture, self.indices))
        return replace(self, pose=pose, index=frame.to_picture(self.index), indices=indices)


def reading_of(cards: Sequence[Detection], size: complex, gap: float) -> Reading:
    """Which cards count, which are unknown, and which lie together."""
    counted = [one for one in cards if one.is_counted]
    groups: list[tuple[SeenCard, ...]] = []
    unknown = []
    for cluster in clusters([one.pose for one in counted], gap):
        members = [counted[position] for position in sorted(cluster)]
        named = [one for one in members if not one.is_nameless]
        unknown += [_unknown(one, size, len(groups) if named else None) for one in members if one.is_nameless]
        if named:
            order = spread_order([one.index for one in named], [one.pose for one in named])
            groups.append(tuple(_seen(named[position], size) for position in order))
    possible = tuple(_seen(one, size) for one in cards if not one.is_counted)
    printed = [one.is_printed for one in counted if not one.is_edge]
    return Reading(tuple(groups), possible, unknown=tuple(unknown), new_deck=sum(printed) < len(printed) / 2)


def _seen(card: Detection, size: complex) -> SeenCard:
    chances = card.chances[:NAMELESS] * card.existence
    best, *others = np.argsort(-chances)[: _ALTERNATIVES + 1].tolist()
    alternatives = [Alternative(card.card(other), float(chances[other])) for other in others]
    alternatives.append(Alternative(None, 1 - card.existence))
    likely = sorted(alternatives, key=lambda other: -other.probability)[:_ALTERNATIVES]
    return SeenCard(
        card.card(best),
        float(chances[best]),
        tuple(other for other in likely if other.probability > _LEAST_ALTERNATIVE),
        _share(card.index, size),
        _outline(card.pose, size),
        card.spots,
    )


def _unknown(card: Detection, size: complex, group: int | None) -> UnknownCard:
    chances = card.chances[:NAMELESS]
    guesses = tuple(CARDS[n] for n in np.argsort(-chances)[:_GUESSES] if chances[n] > _LEAST_GUESS)
    return UnknownCard(_share(card.index, size), _outline(card.pose, size), guesses, group, card.spots)


def _outline(pose: Pose, size: complex) -> tuple[Point, ...]:
    return tuple(_share(corner, size) for corner in pose.corners)


def _share(point: complex, size: complex) -> Point:
    return round(point.real / size.real, 4), round(point.imag / size.imag, 4)
