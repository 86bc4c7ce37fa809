"""Num Stop's cards, their notation (`R3 rainbow7 shadow4 joker num-x`), and what a sequence of them scores.

The deck is not published, so a card may have any value, and any word may be a colour.
"""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum

from scorer.reasons import Code, Reason, RuleError

MAX_VALUE = 999
USUAL_VALUES = range(1, 13)
COLOURS = ("red", "blue", "green", "yellow", "orange", "purple")
RAINBOW = "rainbow"
SHADOW = "shadow"

_NUMBER = re.compile(r"([^\W\d_]{0,20})([0-9]{1,9})")
_OTHER_NAMES = {
    "red": "r rot rote rouge",
    "blue": "b blau blaue bleu bleue",
    "green": "g grün grüne gruen grun vert verte",
    "yellow": "y gelb gelbe jaune",
    "orange": "o",
    "purple": "p lila violett violette violet",
    RAINBOW: "regenbogen",
    SHADOW: "schatten ombre",
}
"""A suit is the same by its letter and in each of the app's languages, so that three in a row bust."""
_SUITS = {name: suit for suit, names in _OTHER_NAMES.items() for name in names.split()}
# Phase 10's wild and skip: `S4` is more likely meant as a Shadow than as a new colour.
_NO_COLOURS = ("w", "s", "numx")


class Special(StrEnum):
    JOKER = "joker"
    NUM_X = "num-x"
    QUANTIQUE = "quantique"
    INFINI = "infini"
    MALUS = "malus"
    FLIP = "flip"
    SWIPE = "swipe"
    PASSE = "passe-ton-tour"


_SPECIALS = {card.value: card for card in Special} | {"numx": Special.NUM_X, "passe": Special.PASSE}


@dataclass(frozen=True, slots=True)
class Number:
    """A card with a value. Its suit is a colour, `RAINBOW`, `SHADOW`, or empty where it is not stated."""

    value: int
    suit: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.value <= MAX_VALUE:
            raise RuleError(Code.NUMSTOP_VALUE_RANGE, most=MAX_VALUE)

    @property
    def colour(self) -> str | None:
        return None if self.suit in ("", RAINBOW, SHADOW) else self.suit

    def __str__(self) -> str:
        return f"{self.suit}{self.value}"


@dataclass(frozen=True, slots=True)
class Typed(Number):
    """Points that were typed in place of cards. Infini takes them over like one card, which busts nothing."""

    def __post_init__(self) -> None:
        """They may be more than any card's value."""


Card = Number | Special


def parse_card(text: str) -> Card:
    word = unicodedata.normalize("NFKC", text).strip().lower()
    if word in _SPECIALS:
        return _SPECIALS[word]
    match = _NUMBER.fullmatch(word)
    if not match or _is_a_slip(match[1]):
        raise RuleError(Code.NUMSTOP_UNKNOWN_CARD, text=text[:40])
    return Number(int(match[2]), _SUITS.get(match[1], match[1]))


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards that stand apart by spaces, commas or `/`."""
    return tuple(parse_card(word) for word in re.findall(r"[^\s,/]+", text))


def _is_a_slip(suit: str) -> bool:
    """A mistyped `shadw4` must not score as a card of a new colour."""
    if suit in (*_OTHER_NAMES, *_SUITS):
        return False
    return suit in _NO_COLOURS or bool(get_close_matches(suit, [RAINBOW, SHADOW, *_SPECIALS], cutoff=0.75))


# Sequences

JOKER_POINTS = 20
MAX_CARDS = 500
LOST_TO_SHADOW = Reason(Code.NUMSTOP_BUST_SHADOW)
# The other special cards act at once and are discarded.
LASTING = (Special.JOKER, Special.NUM_X, Special.QUANTIQUE)


@dataclass(frozen=True, slots=True)
class Danger:
    """What would bust a sequence next, besides a Shadow."""

    value: int | None
    colour: str | None


@dataclass(frozen=True, slots=True)
class Sequence:
    """The cards that lie before a player, in order. A Quantique leaves them once it is spent."""

    cards: tuple[Card, ...] = ()

    @property
    def numbers(self) -> tuple[Number, ...]:
        return tuple(card for card in self.cards if isinstance(card, Number))

    @property
    def face_value(self) -> int:
        return sum(card.value for card in self.numbers)

    @property
    def factor(self) -> int:
        return 1 << self.cards.count(Special.NUM_X)

    @property
    def bonus(self) -> int:
        return JOKER_POINTS * self.cards.count(Special.JOKER)

    @property
    def protected(self) -> bool:
        return Special.QUANTIQUE in self.cards

    @property
    def danger(self) -> Danger:
        last = self.numbers[-2:]
        pair = len(last) == 2 and last[0].colour == last[1].colour
        known = last and not isinstance(last[-1], Typed)
        return Danger(last[-1].value if known else None, last[-1].colour if pair else None)

    def points(self, *, joker_first: bool = False) -> int:
        if joker_first:
            return (self.face_value + self.bonus) * self.factor
        return self.face_value * self.factor + self.bonus

    def arithmetic(self, *, joker_first: bool) -> str:
        """The sum card by card, with brackets round what a Num-X doubles."""
        terms = [str(card.value) for card in self.numbers] or ["0"]
        bonus = [str(self.bonus)] if self.bonus else []
        if self.factor == 1:
            return " + ".join(terms + bonus)
        doubled, added = (terms + bonus, []) if joker_first else (terms, bonus)
        product = f"({' + '.join(doubled)})" if len(doubled) > 1 else doubled[0]
        return " + ".join([f"{product} × {self.factor}", *added])

    def bust_by(self, card: Card) -> Reason | None:
        """Why this card would bust the sequence, Quantique aside."""
        if isinstance(card, Special):
            return None
        if card.suit == SHADOW:
            return LOST_TO_SHADOW
        danger = self.danger
        if card.value == danger.value:
            return Reason(Code.NUMSTOP_BUST_VALUE, {"value": card.value})
        if card.colour and card.colour == danger.colour:
            return Reason(Code.NUMSTOP_BUST_COLOUR, {"colour": card.colour})
        return None

    def plus(self, *cards: Card) -> "Sequence":
        if len(self.cards) + len(cards) > MAX_CARDS:
            raise RuleError(Code.NUMSTOP_TOO_MANY_CARDS, most=MAX_CARDS)
        return Sequence(self.cards + cards)

    def without_last(self, count: int) -> "Sequence":
        return Sequence(self.cards[: max(0, len(self.cards) - count)])

    def without_quantique(self) -> "Sequence":
        index = self.cards.index(Special.QUANTIQUE)
        return Sequence(self.cards[:index] + self.cards[index + 1 :])

    def draw(self, card: Card) -> "Drawn":
        laid, bust = self.plus(card), self.bust_by(card)
        if bust and self.protected:
            return Drawn(laid.without_quantique(), cancelled=bust)
        return Drawn(laid, bust=bust)


@dataclass(frozen=True, slots=True)
class Drawn:
    """A sequence with one more card, and the bust that the card caused or that a Quantique cancelled."""

    sequence: Sequence
    bust: Reason | None = None
    cancelled: Reason | None = None


@dataclass(frozen=True, slots=True)
class Score:
    """A written sequence, scored. After a bust, `sequence` ends with the card that caused it."""

    sequence: Sequence
    joker_first: bool
    bust: Reason | None
    must_draw: bool

    @property
    def points(self) -> int:
        return 0 if self.bust else self.sequence.points(joker_first=self.joker_first)


def score_sequence(text: str, *, joker_first: bool = False) -> Score:
    """Score cards in the order drawn. Nothing after a bust counts, unless Infini follows a Shadow."""
    cards = parse_cards(text)
    if not cards:
        raise RuleError(Code.NUMSTOP_NO_CARDS)
    drawn = Drawn(Sequence())
    for card in cards:
        if drawn.bust == LOST_TO_SHADOW and card is Special.INFINI:
            drawn = Drawn(drawn.sequence)
        elif drawn.bust:
            break
        elif isinstance(card, Number) or card in LASTING:
            drawn = drawn.sequence.draw(card)
    on_rainbow = isinstance(cards[-1], Number) and cards[-1].suit == RAINBOW
    return Score(drawn.sequence, joker_first, drawn.bust, must_draw=on_rainbow and not drawn.bust)
