"""A group on the table: the numbers that a run covers, what wilds stand for, and what may be added."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product

from scorer.cards import NUMBERS, Card, Colour
from scorer.phases import COLOURED, PARITY, RUNS, SETS, Group

Span = tuple[int, ...]
"""Numbers that follow one another."""


def on_dial(number: int) -> int:
    """The number in a run that wraps: 13 is 1, and 0 is 12."""
    return (number - 1) % len(NUMBERS) + 1


def span_from(start: int, length: int, wraps: bool) -> Span:
    """So many numbers from `start` on, or none if there is no room for them."""
    fits = (length if wraps else start + length - 1) <= len(NUMBERS)
    return tuple(map(on_dial, range(start, start + length))) if fits else ()


@cache
def _spans_of(length: int, wraps: bool) -> tuple[Span, ...]:
    spans = (span_from(start, length, wraps and length < len(NUMBERS)) for start in NUMBERS)
    return tuple(filter(None, spans))


def holds(span: Span, numbers: Collection[int], jokers: Sequence[Card]) -> bool:
    """Whether the span has a place for each number and joker. The numbers of unlike jokers never overlap."""
    return all(number in span for number in numbers) and all(
        jokers.count(joker) <= sum(n in span and n not in numbers for n in joker.stands_for)
        for joker in set(jokers)
    )


@lru_cache(4096)
def covers(run: Group, numbers: tuple[int, ...], jokers: tuple[Card, ...] = ()) -> tuple[Span, ...]:
    """Each span that is long enough for the run and holds these, the shortest first."""
    spans = (span for length in NUMBERS[run.size - 1 :] for span in _spans_of(length, run.wraps))
    return tuple(span for span in spans if holds(span, numbers, jokers))


def beside(span: Span, wraps: bool) -> tuple[int, ...]:
    """The numbers that continue the span at either end."""
    ends: Iterable[int] = (span[0] - 1, span[-1] + 1)
    ends = map(on_dial, ends) if wraps else ends
    return tuple(dict.fromkeys(number for number in ends if number in NUMBERS and number not in span))


@dataclass(frozen=True)
class Placed:
    position: int
    """Where the card stands among all the cards that were checked."""
    card: Card


@dataclass(frozen=True)
class Opening:
    """The number cards that may be added to a group."""

    numbers: tuple[int, ...]
    colour: Colour | None
    wild: bool
    span: Span | None = None
    """For a run, the numbers that it is taken to cover."""


@dataclass(frozen=True)
class LaidGroup:
    """Cards that agree with one another; `complete` tells whether they are enough."""

    group: Group
    cards: tuple[Placed, ...]
    complete: bool
    in_order: bool
    """Whether the players chose this order, so that it may tell what a wild stands for."""

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(placed.card.number for placed in self.cards if placed.card.number))

    @property
    def wilds(self) -> tuple[Placed, ...]:
        return tuple(placed for placed in self.cards if placed.card.is_wild)

    @property
    def colour(self) -> Colour | None:
        if self.group.kind not in COLOURED:
            return None
        return next((placed.card.colour for placed in self.cards if placed.card.colour), None)

    @property
    def spans(self) -> tuple[Span, ...]:
        """Each stretch of numbers that a complete run may cover."""
        return self.stretches if self.group.kind in RUNS and self.complete and not self.gaps else ()

    @cached_property
    def stretches(self) -> tuple[Span, ...]:
        """The shortest spans that hold the cards of a run, however few these are."""
        if told := self._told_by_order:
            return (told[0],)
        jokers = tuple(wild.card for wild in self.wilds if wild.card.is_joker)
        spans = covers(Group(self.group.kind, len(self.cards), self.group.wraps), self.numbers, jokers)
        shortest = tuple(span for span in spans if len(span) == len(spans[0]))
        return shortest[:1] if shortest and len(shortest[0]) > len(self.cards) else shortest

    @property
    def gaps(self) -> tuple[int, ...]:
        """The numbers within a run for which it has neither a card nor a wild."""
        return tuple(number for number in self._to_fill if number not in self._filled.values())

    @cached_property
    def stands_for(self) -> dict[int, tuple[int, ...]]:
        """By its position, the numbers that each wild of a run or of a complete group may stand for."""
        if self.group.kind not in RUNS:
            allowed = self._numbers_allowed()
            wilds = self.wilds if self.complete else ()
            return {wild.position: tuple(n for n in allowed if n in wild.card.stands_for) for wild in wilds}
        choices = [self.wilds_in(span) for span in self.stretches if self.complete or self.numbers]
        positions = choices[0] if choices else ()
        return {position: tuple(sorted({each[position] for each in choices})) for position in positions}

    def wilds_in(self, span: Span) -> dict[int, int]:
        """By its position, the number of each wild if the run covers this one of its stretches."""
        numbers = dict(self._filled)
        ends = [number for number in span if number not in (*self.numbers, *self._to_fill)]
        for wild in sorted(self.wilds, key=lambda wild: not wild.card.is_joker):
            if wild.position not in numbers:
                numbers[wild.position] = next(end for end in ends if end in wild.card.stands_for)
                ends.remove(numbers[wild.position])
        return numbers

    @cached_property
    def _to_fill(self) -> tuple[int, ...]:
        """The numbers that have no card of their own in whichever stretch the run covers."""
        spans = self.stretches
        lacking = (number for span in spans[:1] for number in span if number not in self.numbers)
        return tuple(number for number in lacking if all(number in span for span in spans))

    @cached_property
    def _filled(self) -> dict[int, int]:
        """For each of those, the wild that lies best for it, by its position. Jokers have the first pick."""
        if told := self._told_by_order:
            placed = zip(self.cards, told[1], strict=True)
            return {each.position: number for each, number in placed if each.card.is_wild}
        wilds = (at for at, placed in enumerate(self.cards) if placed.card.is_wild)
        filled: dict[int, int] = {}
        for at, gap in sorted(product(wilds, self._to_fill), key=lambda pair: self._misfit(*pair)):
            if gap not in filled.values() and gap in self.cards[at].card.stands_for:
                filled.setdefault(self.cards[at].position, gap)
        return filled

    def _misfit(self, at: int, number: int) -> tuple[int, ...]:
        """Lowest where the number lies between the nearest number cards and goes on from both of them."""
        known = [(place, placed.card.number) for place, placed in enumerate(self.cards) if placed.card.number]
        sides = [*[one for one in known if one[0] < at][-1:], *[one for one in known if one[0] > at][:1]]
        between = any(n < number for _, n in sides) and any(n > number for _, n in sides)
        goes_on = sum(abs(number - n) == abs(at - place) for place, n in sides)
        return not self.cards[at].card.is_joker, -goes_on, not between

    @property
    def openings(self) -> tuple[Opening, ...]:
        """What may be added: one opening, or for a run one for each of its spans."""
        if not self.complete:
            return ()
        wild = not self.group.no_wilds
        if self.group.kind not in RUNS:
            numbers = self._numbers_allowed() if len(self.cards) < self.group.most else ()
            return (Opening(numbers, self.colour, wild and bool(numbers)),)
        ends = {span: beside(span, self.group.wraps) for span in self.spans}
        return tuple(Opening(fit, self.colour, wild and bool(fit), span) for span, fit in ends.items())

    def _numbers_allowed(self) -> tuple[int, ...]:
        kind = self.group.kind
        if kind in SETS:
            return tuple(n for n in NUMBERS if all(n in placed.card.stands_for for placed in self.cards))
        remainders = {number % 2 for number in self.numbers} or PARITY.get(kind, ())
        return tuple(number for number in NUMBERS if kind not in PARITY or number % 2 in remainders)

    @cached_property
    def _told_by_order(self) -> tuple[Span, Span] | None:
        """The span, and each card's number, if the run reads upward, or else downward, just as it lies."""
        if not self.in_order or not self.numbers:
            return None
        for step, start in product((1, -1), NUMBERS):
            span = span_from(start, len(self.cards), self.group.wraps)
            told = span[::step]
            if span and all(n in placed.card.stands_for for placed, n in zip(self.cards, told, strict=True)):
                return span, told
        return None
