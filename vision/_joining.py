"""Joins marks into cards: by where they say their card lies, by what they read, and one to a corner."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision._contract import CARDS, Slot
from vision._geometry import FACE_HEIGHT, Array, Pose
from vision._identifying import Mark

_PRIOR = np.array([1 if card.number else 6 for card in CARDS]) / (len(CARDS) + 10)
_NEIGHBOURHOOD = 420 * 520
"""The area, in face pixels, over which the centres of other cards near a card are spread."""
_SPREAD_FLOOR = 9
_TURN_SPREAD, _SCALE_SPREAD = 0.09, 0.12
_TAIL = 4
"""Degrees of freedom of the errors: a few are far larger than the rest."""


@dataclass(frozen=True)
class Joined:
    """The marks of one card, the clearest first."""

    marks: tuple[Mark, ...]
    twin_odds: float = -math.inf
    """The log odds that it is the same card as a clearer one after all."""

    @cached_property
    def chances(self) -> Array:
        # Two corners of one card go wrong together, so later ones count for less.
        votes = [
            np.log(_tempered(mark) / _PRIOR) * (0.7 if rank else 1) for rank, mark in enumerate(self.marks)
        ]
        chances = np.exp(np.sum(votes, axis=0)) * _PRIOR
        return np.asarray(chances / chances.sum())

    @cached_property
    def pose(self) -> Pose:
        poses = [mark.pose.facing(self.marks[0].pose) for mark in self.marks]
        weights = [mark.presence / abs(mark.spread) ** 2 for mark in self.marks]
        parts = [(pose.centre, pose.across, pose.down) for pose in poses]
        return Pose(*np.average(parts, axis=0, weights=weights).tolist())


def join(marks: Sequence[Mark]) -> list[Joined]:
    """`marks` come clearest first, and so do the cards."""
    odds = {pair: same_card_odds(marks[pair[0]], marks[pair[1]]) for pair in _near_pairs(marks)}
    members = {number: [number] for number in range(len(marks))}
    card_of = list(range(len(marks)))

    def between(one: int, other: int) -> float:
        pairs = [odds.get((min(a, b), max(a, b)), -8.0) for a in members[one] for b in members[other]]
        return (max(pairs) + sum(pairs) / len(pairs)) / 2

    for (a, b), pair_odds in sorted(odds.items(), key=lambda item: -item[1]):
        one, other = sorted((card_of[a], card_of[b]))
        if pair_odds > 0 and one != other and between(one, other) > 0:
            for number in members.pop(other):
                members[one].append(number)
                card_of[number] = one
    twin_odds: dict[int, float] = defaultdict(lambda: -math.inf)
    for one, other in {tuple(sorted((card_of[a], card_of[b]))) for a, b in odds if card_of[a] != card_of[b]}:
        twin_odds[other] = max(twin_odds[other], between(one, other))
    return [
        Joined(tuple(marks[number] for number in sorted(numbers)), twin_odds[card])
        for card, numbers in members.items()
    ]


def same_card_odds(one: Mark, other: Mark) -> float:
    """Log odds that two marks are on one card."""
    ratio = other.pose.unit / one.pose.unit
    opposite = ratio.real < 0
    if one.slot is other.slot and (not opposite or one.slot is Slot.CENTRE):
        return -math.inf
    error = cmath.log(-ratio if opposite else ratio)
    unit = one.pose.unit * cmath.exp(error / 2)
    apart = (other.pose.centre - one.pose.centre) / unit
    across = math.hypot(one.spread.real, other.spread.real, _SPREAD_FLOOR) * 1.3
    down = math.hypot(one.spread.imag, other.spread.imag, _SPREAD_FLOOR) * 1.3
    distance = (apart.real / across) ** 2 + (apart.imag / down) ** 2
    place = math.log(_NEIGHBOURHOOD / (math.tau * across * down)) - (_TAIL + 2) / 2 * math.log1p(
        distance / _TAIL
    )
    slack = (across + down) / 45
    shape = (error.imag / _TURN_SPREAD / max(slack, 1)) ** 2 + (
        error.real / _SCALE_SPREAD / max(slack, 1)
    ) ** 2
    posture = 0.7 - (_TAIL + 1) / 2 * math.log1p(shape / _TAIL)
    # Twins lie side by side more often than chance has it, since players sort their hands.
    agreement = float((_tempered(one) * _tempered(other) / _PRIOR).sum())
    return place + posture + math.log(agreement / (0.9 + 0.1 * agreement)) - 1.0


def _tempered(mark: Mark) -> Array:
    """Allows for a misreading that the network does not suspect, most of all on a half-hidden mark."""
    slip = 0.001 + 0.3 * (1 - mark.presence) + 0.5 * (1 - mark.visible) ** 2 + 0.02 * (not mark.is_index)
    return np.asarray((1 - slip) * mark.chances + slip * _PRIOR)


def _near_pairs(marks: Sequence[Mark]) -> Iterator[tuple[int, int]]:
    """Only neighbours in a grid are compared, so the time grows with the cards and not their square."""
    if not marks:
        return
    reach = 0.6 * FACE_HEIGHT * float(np.median([abs(mark.pose.unit) for mark in marks]))
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, mark in enumerate(marks):
        centre = mark.pose.centre
        x, y = math.floor(centre.real / reach), math.floor(centre.imag / reach)
        for cell in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            yield from (
                (near, number) for near in cells[cell] if abs(marks[near].pose.centre - centre) < reach
            )
        cells[x, y].append(number)
