"""One card through the frames of a film, and which card is which after a hand has moved."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import Card
from vision.geometry import Array, Frame
from vision.reading import SURE_ABOVE
from vision.recognition.detections import NAMELESS, Detection
from vision.recognition.networks import CARDS, COLOURS, logit

_REMEMBERED = 12
_SLIP = 0.01
"""The chance that one frame is wrong, however sure it is."""
_PART_SHARE = 0.25
"""How well a frame that shows a 1 suits an 11, whose fan may not have opened yet."""
_FIRST_ODDS, _SEEN_ODDS, _MISSED_ODDS, _MOST_ODDS = -2.5, (-0.5, 3.0), -0.35, 12.0
"""Log odds that it is a card. Missing one says little, as another may cover it."""
_FORGOTTEN_ODDS = -3.0

_ALIKE = 0.15
"""The likeness from which a detection bears a track's name."""

_STEP, _MOST_COST, _OTHER_NAME = 60, 4.0, 3.0
"""A pair costs 1 for each step of face pixels between its cards, and more if their names differ."""
_BY_CENTRE = 0.3
"""Its share in that. An index's place is exact, and a covered card's centre is a guess."""
_LONG_WAY = 500
"""Face pixels that cost 1 for the whole hand. Of two ways to explain a row of twins, the shorter wins."""
_STIFFNESS = 150**2
"""How much a hand of few cards resists being turned and scaled by their noise."""


def _may_be() -> Array:
    """By what a frame shows and what the card is."""
    shares = np.eye(NAMELESS + 1)
    shares[NAMELESS] = _PART_SHARE  # A card that is half covered or blurred looks strange.
    shares[NAMELESS, NAMELESS] = 1
    for part, wholes in ((1, (10, 11, 12)), (2, (12,))):
        for colour in COLOURS:
            shares[CARDS.index(Card(part, colour)), [CARDS.index(Card(n, colour)) for n in wholes]] = (
                _PART_SHARE
            )
    return shares


_MAY_BE = _may_be()


class Track:
    def __init__(self, detection: Detection) -> None:
        self.last = detection
        """In the hand's own coordinates."""
        self.seen_as_end = 0
        """How many frames have shown that no card lies beyond this one."""
        self._said: deque[Array] = deque(maxlen=_REMEMBERED)
        self._odds = _FIRST_ODDS
        self.see(detection)

    def see(self, detection: Detection) -> None:
        self.last = replace(detection, taught=detection.taught or self.last.taught)
        self._said.append(detection.chances)
        self._odds = min(self._odds + float(np.clip(logit(detection.existence), *_SEEN_ODDS)), _MOST_ODDS)
        said = np.array(self._said)
        pooled = (said @ _MAY_BE + _SLIP).prod(axis=0)
        self.shares: Array = pooled / pooled.sum()
        self.name = int(self.shares.argmax())
        """A position in `CARDS`, or `NAMELESS`."""
        # Frames go wrong together, so many doubtful ones do not make a card sure.
        self.chances: Array = np.minimum(self.shares, np.sort(said, axis=0)[-2:].mean(axis=0) + _SLIP)

    def accounts_for(self, one: Detection, other: Detection) -> bool:
        """Whether a frame has split this card in two: each of their indices is another of its own."""
        own, shown = np.array(self.last.indices), np.array(one.indices + other.indices)
        if not other.indices or len(shown) > len(own) or _likeness([self], [other]).item() < _ALIKE:
            return False
        if abs(one.pose.centre - other.pose.centre) > 2 * _STEP:
            return False  # Twins, which an earlier frame took for one card.
        apart = abs(shown[:, None] - own)
        return bool(apart.min(axis=1).max() < _STEP) and len(set(apart.argmin(axis=1))) == len(shown)

    def miss(self) -> None:
        self._odds += _MISSED_ODDS

    @property
    def existence(self) -> float:
        return 1 / (1 + math.exp(-self._odds))

    @property
    def is_counted(self) -> bool:
        return self._odds > 0

    @property
    def is_sure(self) -> bool:
        return self.name != NAMELESS and self.existence * self.chances[self.name] >= SURE_ABOVE

    @property
    def is_forgotten(self) -> bool:
        return self._odds < _FORGOTTEN_ODDS

    def pooled(self, seen: Detection | None, placing: Frame) -> Detection:
        """In a frame where it was `seen`, or else where the hand's `placing` puts it."""
        there = seen or replace(self.last.placed(placing), spots=())
        return replace(
            there,
            chances=self.chances,
            existence=self.existence,
            is_nameless=self.name == NAMELESS,
            taught=self.last.taught,
        )


def _likeness(tracks: Sequence[Track], cards: Sequence[Detection]) -> Array:
    shares, chances = np.array([track.shares for track in tracks]), np.array([one.chances for one in cards])
    return np.asarray(np.maximum(shares @ _MAY_BE.T @ chances.T, shares @ _MAY_BE @ chances.T))


@dataclass(frozen=True)
class Alignment:
    placing: Frame
    """From the hand's coordinates to the picture."""
    pairs: dict[Track, Detection]
    alike: int
    """How many of the pairs agree in name."""


def align(tracks: Sequence[Track], placing: Frame, cards: Sequence[Detection]) -> Alignment:
    """`placing` is that of the last frame."""
    if not tracks or not cards:
        return Alignment(placing, {}, 0)
    likeness = _likeness(tracks, cards)
    naming = np.minimum(-np.log(likeness + 1e-9) * _OTHER_NAME / 4, _OTHER_NAME)
    # Where a frame shows a card twice, the likelier one gets its track.
    naming += [1 - card.existence for card in cards]
    old, new = _landmarks([track.last for track in tracks]), _landmarks(cards)

    def apart(guess: Frame) -> Array:
        """By track, card, and a landmark of each."""
        return np.fmin(abs((new[None, :, None] - guess.origin) / guess.unit - old[:, None, :, None]), np.inf)

    def matched(guess: Frame) -> tuple[float, list[tuple[int, int]]]:
        ways = apart(guess)
        centres, indices = ways[..., 0, 0], ways[..., 1:, 1:].min(axis=(2, 3))
        # Another index may show than before.
        way = _BY_CENTRE * centres + (1 - _BY_CENTRE) * np.minimum(indices, centres + _STEP)
        gain, pairs = _cheapest(way / _STEP + naming)
        return gain - abs(placing.from_picture(guess.origin)) / _LONG_WAY, pairs

    known, seen = np.nonzero(likeness > _ALIKE)
    origins = (new[seen, 0] - old[known, 0] * placing.unit).tolist()
    # Most pairs agree on how the hand has moved, and one guess serves them all.
    shifted = {np.round(placing.from_picture(at) / _STEP): Frame(at, placing.unit) for at in origins}
    _, pairs = max(map(matched, [placing, *shifted.values()]), key=lambda match: match[0])
    if not pairs:
        return Alignment(placing, {}, 0)
    known, seen = np.array(pairs).T
    fitted = _fitted(old[known, 0], new[seen, 0], placing.unit)
    pair, before, now = np.nonzero(apart(fitted)[known, seen, 1:, 1:] < 2 * _STEP)
    if len(pair):
        fitted = _fitted(old[known[pair], 1 + before], new[seen[pair], 1 + now], placing.unit)
    _, pairs = matched(fitted)
    alike = sum(bool(likeness[both] > _ALIKE) for both in pairs)
    return Alignment(fitted, {tracks[known]: cards[seen] for known, seen in pairs}, alike)


def _landmarks(cards: Sequence[Detection]) -> Array:
    """For each card its centre and then four indices, NaN where it shows fewer."""
    return np.array([(card.pose.centre, *(*card.indices, *[np.nan] * 4)[:4]) for card in cards])


def _cheapest(costs: Array) -> tuple[float, list[tuple[int, int]]]:
    """Pairs each row and column once at most, so twins that show together stay two cards."""
    pairs: dict[int, int] = {}
    for row, column in sorted(np.argwhere(costs < _MOST_COST).tolist(), key=lambda pair: costs[*pair]):
        if row not in pairs and column not in pairs.values():
            pairs[row] = column
    return sum(_MOST_COST - costs[pair] for pair in pairs.items()), list(pairs.items())


def _fitted(old: Array, new: Array, unit: complex) -> Frame:
    spokes = old - old.mean()
    turned = (spokes.conj() @ (new - new.mean()) + _STIFFNESS * unit) / (spokes.conj() @ spokes + _STIFFNESS)
    return Frame(complex(new.mean() - old.mean() * turned), complex(turned))
