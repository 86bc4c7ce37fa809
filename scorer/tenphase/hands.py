"""What a player holds at the end of a round, its points, and what it says about who laid."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from scorer.cards import SKIP, USUAL_POINTS, WILD, Card, Key, Points
from scorer.editions import Edition
from scorer.phases import Phase
from scorer.reasons import Code, Reason, RuleError

MAX_CARDS = 40
MAX_POINTS = 1000


@dataclass(frozen=True, slots=True)
class Held:
    """Made by `of_cards` or `of_points`, or the constant `OUT`."""

    points: int
    """By the default edition, until a game counts the hand by its own."""
    items: tuple[Card | Key, ...] = ()
    """Empty where only the total is known."""
    out: bool = False

    @classmethod
    def of_cards(cls, items: Iterable[Card | Key]) -> "Held":
        hand = tuple(item if isinstance(item, Card) else _known(item) for item in items)
        if not hand:
            raise RuleError(Code.NO_CARDS)
        if len(hand) > MAX_CARDS:
            raise RuleError(Code.HAND_TOO_LARGE, most=MAX_CARDS)
        return cls(USUAL_POINTS.of(*hand), hand)

    @classmethod
    def of_points(cls, points: int) -> "Held":
        if not 0 <= points <= MAX_POINTS:
            raise RuleError(Code.POINTS_RANGE, most=MAX_POINTS)
        return cls(points)

    @classmethod
    def parse(cls, text: str) -> "Held":
        """Read `out`, or cards among which `1-9` and `10-12` may stand."""
        words = text.replace(",", " ").replace("/", " ").split()
        if [word.lower() for word in words] == ["out"]:
            return OUT
        return cls.of_cards(Key(word) if word in (Key.LOW, Key.HIGH) else Card.parse(word) for word in words)

    def counted_by(self, points: Points) -> "Held":
        return replace(self, points=points.of(*self.items)) if self.items else self

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(item for item in self.items if isinstance(item, Card))

    @property
    def count(self) -> int | None:
        return len(self.items) if self.items or not self.points else None

    @property
    def notation(self) -> str:
        """What `parse` reads; empty where only the total is known."""
        return "out" if self.out else " ".join(map(str, self.items))


def _known(key: Key) -> Card | Key:
    return SKIP if key is Key.SKIP else WILD if key is Key.WILD else key


OUT = Held(0, out=True)


MISFITS = (Code.CARD_COUNT, Code.POINTS_FIT_NEITHER, Code.CANNOT_HAVE_LAID, Code.MUST_HAVE_LAID)
"""The doubts that come from comparing a hand with its phase."""


def infer_laid(edition: Edition, held: Held, phase: Phase) -> bool | None:
    """Whether the player laid; None where the hand leaves it open or cannot be."""
    most_left = _most_left(edition, phase)
    if held.count is not None:
        return True if held.count <= most_left else False if held.count in _unlaid_sizes(edition) else None
    if held.points > most_left * max(edition.keys.values()):
        return False if held.points >= _least_unlaid(edition) else None
    return True if held.points < _least_unlaid(edition) else None


def likeliest_laid(edition: Edition, held: Held) -> bool:
    """Guesses whether the player laid. It agrees with `infer_laid`, so an edit cannot flip a later hand."""
    return held.points < _least_unlaid(edition) if held.count is None else held.count < edition.hand_size


def why_impossible(edition: Edition, held: Held, phase: Phase, stated: bool | None) -> Reason | None:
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
