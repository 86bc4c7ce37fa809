"""Applies lessons to the cards that look like theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import Card
from vision.deck import Lesson
from vision.geometry import Array, Frame
from vision.pyramid import Pyramid
from vision.recognition.classifier import look_at
from vision.recognition.colours import SAME_INK
from vision.recognition.grouping import Candidate
from vision.recognition.networks import (
    CARDS,
    CENTRE_ZOOM,
    COLOURS,
    INKS,
    RANKS,
    STRANGE,
    Networks,
    colour_chances,
    known_as,
)

_CLEAR = 0.99
"""No lesson changes what the networks are this sure of."""
_ALIKE, _SAME = 0.6, 0.72
"""Likenesses: from the first a lesson gives a doubtful name, and from the second a sure one."""
_OTHER_INK = 0.08
"""Small, as one skip may stand for those of all four colours."""
_AS_GOOD = 0.05
"""Of lessons whose likenesses differ by less, the newest counts."""
_SAY = {False: 0.7, True: 0.995}
_OBJECTION = 0.3


@dataclass(frozen=True)
class Memory:
    """A lesson as one model sees it."""

    card: Card
    seen: Candidate

    @classmethod
    def of(cls, lesson: Lesson, networks: Networks) -> "Memory":
        picture, views = Pyramid(lesson.pixels()), []
        for spot in lesson.spots:
            frame = spot.frame(picture.size)
            # A symbol in the centre may be found either way up.
            zooms = (CENTRE_ZOOM, -CENTRE_ZOOM) if spot.is_centre else (1,)
            views += [(Frame(frame.origin, frame.unit * zoom), spot.is_centre, 1.0) for zoom in zooms]
        return cls(lesson.card, Candidate.of(look_at(networks, picture, views)))

    @property
    def is_disputed(self) -> bool:
        """Whether the networks clearly read another card in it. Then it may be a slip of the finger."""
        rank, colour = _rank_of(self.card), self.card.colour
        return _clearly_not(self.seen.ranks[:STRANGE], rank) or bool(
            colour and _clearly_not(colour_chances(self.seen.colours), COLOURS.index(colour))
        )


def recalled(card: Candidate, memories: Sequence[Memory]) -> Candidate:
    likenesses = [(memory, _likeness(card, memory.seen)) for memory in memories]
    trusted = [(memory, likeness) for memory, likeness in likenesses if not memory.is_disputed]
    best = max((likeness for _, likeness in trusted), default=0)
    is_clear = card.ranks[:STRANGE].max() >= _CLEAR
    if best > (_SAME if is_clear else _ALIKE):
        taught = [memory.card for memory, likeness in trusted if likeness > best - _AS_GOOD][-1]
        say = 0 if is_clear else _SAY[best > _SAME]
        card = replace(card, ranks=_towards(card.ranks, _rank_of(taught), say), taught=taught)
    colours = [memory.card.colour for memory, _ in trusted if memory.card.colour and _same_ink(card, memory)]
    if colours and card.colours.max() < _CLEAR:
        card = replace(card, colours=_towards(card.colours, COLOURS.index(colours[-1]), _SAY[True]))
    for memory, likeness in reversed(likenesses):
        if likeness > _SAME and memory.seen.chances.argmax() == card.chances.argmax():
            return _objected(card, memory.card) if memory.is_disputed else card
    return card


def _likeness(card: Candidate, taught: Candidate) -> float:
    """The mean, over the card's marks, of how like the lesson's nearest mark of that kind each looks."""
    scores, weights = [], []
    for mark in card.marks:
        if alike := [mark.look @ other.look for other in taught.marks if other.is_index == mark.is_index]:
            scores.append(max(alike))
            weights.append(mark.presence * mark.visible**4 + 1e-9)
    other_ink = min(1, float(np.linalg.norm(card.ink - taught.ink)) / (4 * SAME_INK))
    return float(np.average(scores, weights=weights)) - _OTHER_INK * other_ink if scores else 0


def _same_ink(card: Candidate, memory: Memory) -> bool:
    """Never on ordinary playing cards, where two suits share one."""
    is_inked = min(one.colours[INKS].sum() for one in (card, memory.seen)) > 0.5
    return bool(is_inked and np.linalg.norm(card.ink - memory.seen.ink) < SAME_INK)


def _objected(card: Candidate, taught: Card) -> Candidate:
    """The card keeps its name, but is doubtful, with the lesson's as the next choice."""
    read = CARDS[card.chances[:-1].argmax()]
    if _rank_of(read) != _rank_of(taught):
        return replace(card, ranks=_towards(card.ranks, _rank_of(taught), _OBJECTION))
    colour = COLOURS.index(taught.colour) if taught.colour else int(card.colours.argmax())
    return replace(card, colours=_towards(card.colours, colour, _OBJECTION))


def _rank_of(card: Card) -> int:
    return RANKS.index(known_as(card).rank)


def _clearly_not(chances: Array, position: int) -> bool:
    return bool(chances.max() >= _CLEAR and chances.argmax() != position)


def _towards(chances: Array, position: int, share: float) -> Array:
    return np.asarray((1 - share) * chances + share * (np.arange(len(chances)) == position))
