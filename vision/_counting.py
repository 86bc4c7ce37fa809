"""Decides how likely each joined card is to be a card at all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision._identifying import Mark
from vision._joining import Joined
from vision._pyramid import Pyramid

COUNTED_ABOVE, POSSIBLE_ABOVE = 0.5, 0.15


@dataclass(frozen=True)
class Candidate:
    joined: Joined
    existence: float


def weigh(cards: Sequence[Joined], picture: Pyramid) -> list[Candidate]:
    clear = [card for card in cards if card.marks[0].clarity > 0.8]
    usual = float(np.median([abs(card.pose.unit) for card in clear])) if len(clear) > 1 else None
    candidates = [Candidate(card, _existence(card, picture, usual)) for card in cards]
    return [candidate for candidate in candidates if candidate.existence > POSSIBLE_ABOVE]


def _existence(card: Joined, picture: Pyramid, usual_unit: float | None) -> float:
    odds = sorted((_mark_odds(mark) for mark in card.marks), reverse=True)
    total = odds[0] + sum(max(0, 1 + 0.5 * more) for more in odds[1:])
    if not any(mark.is_index for mark in card.marks):
        # A lone large numeral is mostly a logo, unless the frame has cut the card's corners off.
        total -= 1 if sum(not picture.holds(corner) for corner in card.pose.corners) > 1 else 5
    if usual_unit:
        total -= 14 * max(0, abs(math.log(abs(card.pose.unit) / usual_unit)) - 0.4)
    return _probability(total) * _probability(-card.twin_odds)


def _mark_odds(mark: Mark) -> float:
    presence = min(mark.presence, 0.9995)
    # People spread their cards so that each shows an index. A sliver is mostly a second corner.
    hidden = 10 * max(0, 0.75 - mark.visible)
    return math.log(presence / (1 - presence)) + 1.5 * min(0, math.log(mark.score / 0.4)) - hidden


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30, min(30, log_odds))))
