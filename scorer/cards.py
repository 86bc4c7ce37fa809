"""Cards, their notation (`R7 B12 7 W S W1-6 TAKE`) and their penalties."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from scorer.reasons import Code, RuleError

NUMBERS = range(1, 13)

_WILDS = {"W": NUMBERS, "W1-6": range(1, 7), "W7-12": range(7, 13)}
_ACTIONS = ("S", "TAKE", "KEEP", "PICK")
_NOTATION = re.compile(r"([RBGYOP]?)(1[0-2]|[1-9])")


class Colour(StrEnum):
    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"
    ORANGE = "O"
    PURPLE = "P"


SUIT_SIGNS = {Colour.RED: "♥", Colour.YELLOW: "♦", Colour.GREEN: "♣", Colour.BLUE: "♠"}
"""The suit of ordinary playing cards that stands for each colour."""


class Key(StrEnum):
    """A kind of card, as far as points go. It stands for a card of which no more is known."""

    LOW = "1-9"
    HIGH = "10-12"
    SKIP = "S"
    """Or any other action card."""
    WILD = "W"


@dataclass(frozen=True, slots=True)
class Card:
    """A number card, whose colour may be unstated, or a wild or an action card, which has none."""

    rank: int | str
    colour: Colour | None = None

    def __post_init__(self) -> None:
        if self.rank not in NUMBERS and (self.rank not in (*_WILDS, *_ACTIONS) or self.colour):
            raise RuleError(Code.UNKNOWN_CARD, text=str(self))

    @classmethod
    def parse(cls, text: str) -> "Card":
        word = text.strip().upper().replace("\N{EN DASH}", "-")
        if word in _WILDS or word in _ACTIONS:
            return cls(word)
        match = _NOTATION.fullmatch(word)
        if not match:
            raise RuleError(Code.UNKNOWN_CARD, text=text)
        return cls(int(match[2]), Colour(match[1]) if match[1] else None)

    @property
    def number(self) -> int | None:
        return self.rank if isinstance(self.rank, int) else None

    @property
    def is_wild(self) -> bool:
        return self.rank in _WILDS

    @property
    def is_joker(self) -> bool:
        """Whether it is a wild that is limited to some numbers."""
        return self.is_wild and self.rank != "W"

    @property
    def is_action(self) -> bool:
        return self.rank in _ACTIONS

    @property
    def stands_for(self) -> range:
        """The numbers that it can be in a phase."""
        if isinstance(self.rank, int):
            return range(self.rank, self.rank + 1)
        return _WILDS.get(self.rank, range(0))

    @property
    def key(self) -> Key:
        if isinstance(self.rank, int):
            return Key.LOW if self.rank < 10 else Key.HIGH
        return Key.WILD if self.is_wild else Key.SKIP

    @property
    def penalty(self) -> int:
        """The points that this counts in the default edition."""
        return USUAL_POINTS.of(self)

    def __str__(self) -> str:
        return f"{self.colour or ''}{self.rank}"


WILD = Card("W")
SKIP = Card("S")
SPECIALS = tuple(map(Card, (*_WILDS, *_ACTIONS)))
"""The cards with no number, of all editions."""

MAX_CARD_POINTS = 100


@dataclass(frozen=True, slots=True)
class Points:
    """What each kind of card counts against the player who still holds it."""

    low: int = 5
    high: int = 10
    skip: int = 15
    wild: int = 25

    def __post_init__(self) -> None:
        # A card that counted nothing would make a hand look like going out.
        if not all(1 <= worth <= MAX_CARD_POINTS for worth in (self.low, self.high, self.skip, self.wild)):
            raise RuleError(Code.CARD_POINTS_RANGE, most=MAX_CARD_POINTS)

    def of(self, *cards: Card | Key) -> int:
        worth = {Key.LOW: self.low, Key.HIGH: self.high, Key.SKIP: self.skip, Key.WILD: self.wild}
        return sum(worth[card.key if isinstance(card, Card) else card] for card in cards)


USUAL_POINTS = Points()


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards that stand apart by spaces, commas or `/`."""
    return tuple(Card.parse(word) for word in re.findall(r"[^\s,/]+", text))


def parse_groups(text: str) -> tuple[tuple[Card, ...], ...]:
    """Read groups of cards that stand apart by `/`."""
    return tuple(group for part in text.split("/") if (group := parse_cards(part)))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def penalty(cards: Iterable[Card]) -> int:
    """The points that the cards count in the default edition."""
    return USUAL_POINTS.of(*cards)
