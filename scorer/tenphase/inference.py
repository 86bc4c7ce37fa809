"""Who laid: what a hand's size or total says about it."""

import math
from functools import cache

from scorer.editions import Edition
from scorer.phases import Phase
from scorer.reasons import Code, Reason
from scorer.tenphase.holdings import MAX_CARDS, Held

MISFITS = (Code.CARD_COUNT, Code.POINTS_FIT_NEITHER, Code.CANNOT_HAVE_LAID, Code.MUST_HAVE_LAID)
"""The doubts that come from comparing a hand with its phase."""


def follows(edition: Edition, held: Held, phase: Phase) -> bool | None:
    """Whether the player laid; None where the hand leaves it open or cannot be."""
    most_left = _most_left(edition, phase)
    if held.count is not None:
        return True if held.count <= most_left else False if held.count in _unlaid_sizes(edition) else None
    if held.points > most_left * max(edition.keys.values()):
        return False if held.points >= _least_unlaid(edition) else None
    return True if held.points < _least_unlaid(edition) else None


def likeliest(edition: Edition, held: Held) -> bool:
    """Agrees with `follows` wherever that has an answer, so an edit cannot flip a later hand."""
    return held.points < _least_unlaid(edition) if held.count is None else held.count < edition.hand_size


def doubt(edition: Edition, held: Held, phase: Phase, stated: bool | None) -> Reason | None:
    """Why this hand cannot be, if it cannot."""
    most_left = _most_left(edition, phase)
    if held.count is None:
        worths = tuple(sorted(set(edition.keys.values())))
        if held.points % math.gcd(*worths):
            return Reason(Code.NOT_IN_FIVES, {"points": held.points, "worths": worths})
        fits_laid = any(held.points in _totals(worths, count) for count in range(most_left + 1))
        fits_unlaid = any(held.points in _totals(worths, count) for count in _unlaid_sizes(edition))
    else:
        fits_laid, fits_unlaid = held.count <= most_left, held.count in _unlaid_sizes(edition)
    values = {"points": held.points, "count": held.count, "most": most_left, "hand": edition.hand_size}
    if not fits_laid and not fits_unlaid:
        return Reason(Code.POINTS_FIT_NEITHER if held.count is None else Code.CARD_COUNT, values)
    if stated is True and not fits_laid:
        return Reason(Code.CANNOT_HAVE_LAID, values)
    if stated is False and not fits_unlaid:
        return Reason(Code.MUST_HAVE_LAID, values)
    return None


def _most_left(edition: Edition, phase: Phase) -> int:
    """After laying. Where hands can grow, any hand that is smaller than at the deal shows it."""
    return edition.hand_size - (1 if edition.larger_hands else phase.size)


def _unlaid_sizes(edition: Edition) -> range:
    return range(edition.hand_size, (MAX_CARDS if edition.larger_hands else edition.hand_size) + 1)


def _least_unlaid(edition: Edition) -> int:
    return edition.hand_size * min(edition.keys.values())


@cache
def _totals(worths: tuple[int, ...], count: int) -> frozenset[int]:
    if count == 0:
        return frozenset({0})
    return frozenset(total + worth for total in _totals(worths, count - 1) for worth in worths)
