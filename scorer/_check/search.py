"""Shares cards out among a phase's groups: exactly, or as nearly as can be.

Number cards are placed in rising order, so a group is summed up by a few integers and equal positions are
searched once. Wilds are never placed: each group only counts how many it needs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorer._cards import NUMBERS, WILD, Card, Colour
from scorer._phases import Group, GroupKind

RUNS = frozenset({GroupKind.RUN, GroupKind.COLOUR_RUN})
COLOURED = frozenset({GroupKind.COLOUR, GroupKind.COLOUR_RUN})
PARITY = {GroupKind.EVEN: 0, GroupKind.ODD: 1}

_Numbered = tuple[int, int, Colour | None]
"""A number card's number, position and colour."""

_NEAREST_STEPS = 150
"""Bounds the search for an explanation. The search for the verdict has no bound."""


@dataclass(frozen=True)
class Share:
    """Number cards by their position in the input: those of each group, and those that fit none."""

    members: tuple[tuple[int, ...], ...]
    strays: tuple[int, ...]
    wilds_needed: tuple[int, ...]
    faults: int
    """Cards to take away plus cards to add. Skips are not counted."""


class _Pile(NamedTuple):
    needs: int
    """Wilds that would complete the group."""
    length: int = 0
    first: int = 0
    last: int = 0
    colour: Colour | None = None


def exact_share(cards: Sequence[Card], groups: Sequence[Group], number_in_each: bool) -> Share | None:
    """A way to use every number card and wild, if there is one."""
    if len(cards) < sum(group.size for group in groups):
        return None
    return _Search(cards, groups, number_in_each).run(most_faults=0, steps=float("inf"))


def nearest_share(
    cards: Sequence[Card], groups: Sequence[Group], number_in_each: bool, most_faults: int
) -> Share | None:
    """The share with the fewest faults that a short search finds."""
    search = _Search(cards, groups, number_in_each)
    # A tight bound prunes so well that it finds near misses which a loose one would run out of steps for.
    return search.run(min(2, most_faults), _NEAREST_STEPS) or search.run(most_faults, _NEAREST_STEPS)


def _fitting(group: Group, pile: _Pile, cards: Sequence[_Numbered]) -> list[int]:
    """The numbers of those cards that could join the pile next. None is lower than the pile's last."""
    kind = group.kind
    if kind in COLOURED:
        numbers = [number for number, _, colour in cards if colour and pile.colour in (None, colour)]
    else:
        numbers = [number for number, _, _ in cards]
    if kind in PARITY:
        return [number for number in numbers if number % 2 == PARITY[kind]]
    if not pile.last:
        return numbers
    return [number for number in numbers if (number != pile.last) == (kind in RUNS)]


def _add(group: Group, pile: _Pile, number: int, colour: Colour | None) -> _Pile:
    kind = group.kind
    if kind not in COLOURED:
        colour = None
    if kind in RUNS:
        first, length = pile.first or number, pile.length + 1
        return _Pile(max(group.size, number - first + 1) - length, length, first, number, colour)
    if kind is GroupKind.SET:
        return _Pile(max(0, pile.needs - 1), 1, number, number)
    return _Pile(max(0, pile.needs - 1), 1, colour=colour)


def _needs_for_good(group: Group, pile: _Pile, rest: Sequence[_Numbered]) -> int:
    """How many wilds the pile needs even if it has its pick of the remaining cards."""
    if not pile.needs:
        return 0
    fitting = _fitting(group, pile, rest)
    if group.kind is GroupKind.SET:
        return max(0, pile.needs - max(map(fitting.count, fitting), default=0))
    if group.kind not in RUNS:
        return max(0, pile.needs - len(fitting))
    numbers = set(fitting)
    starts = [pile.first] if pile.first else numbers
    within = (len(numbers.intersection(range(start, start + group.size))) for start in starts)
    return pile.needs - max(within, default=0)


class _Search:
    def __init__(self, cards: Sequence[Card], groups: Sequence[Group], number_in_each: bool) -> None:
        self._groups = groups
        self._number_in_each = number_in_each
        self._wilds = cards.count(WILD)
        self._only_runs = all(group.kind in RUNS for group in groups)
        numbered = [(card.number, at, card.colour) for at, card in enumerate(cards) if card.number]
        self._cards: list[_Numbered] = sorted(numbered)
        self._for_good: dict[tuple[int, int, _Pile], int] = {}

    def run(self, most_faults: int, steps: float) -> Share | None:
        self._most_faults, self._steps = most_faults, steps
        self._best: Share | None = None
        self._seen: dict[tuple[int, tuple[_Pile, ...]], int] = {}
        self._homes: list[int | None] = []
        self._place(tuple(_Pile(group.size) for group in self._groups), strays=0)
        return self._best

    def _place(self, piles: tuple[_Pile, ...], strays: int) -> None:
        done = len(self._homes)
        if done == len(self._cards):
            self._finish(piles, strays)
            return
        if self._steps <= 0 or self._seen.get((done, piles), strays + 1) <= strays:
            return
        self._steps -= 1
        self._seen[done, piles] = strays
        number, _, colour = self._cards[done]
        least = strays + max(0, self._least_wilds(piles, done) - self._wilds)
        tried = set()
        for home in sorted(range(len(piles)), key=lambda home: not piles[home].needs):
            group, pile = self._groups[home], piles[home]
            if least > self._most_faults:
                return
            if (group, pile) not in tried and _fitting(group, pile, self._cards[done : done + 1]):
                tried.add((group, pile))
                grown = _add(group, pile, number, colour)
                self._homes.append(home)
                self._place((*piles[:home], grown, *piles[home + 1 :]), strays)
                self._homes.pop()
        if strays < self._most_faults:
            self._homes.append(None)
            self._place(piles, strays + 1)
            self._homes.pop()

    def _least_wilds(self, piles: tuple[_Pile, ...], done: int) -> int:
        needs = for_good = 0
        for home, pile in enumerate(piles):
            if (key := (done, home, pile)) not in self._for_good:
                self._for_good[key] = _needs_for_good(self._groups[home], pile, self._cards[done:])
            needs += pile.needs
            for_good += self._for_good[key]
        return max(for_good, needs - (len(self._cards) - done))

    def _finish(self, piles: tuple[_Pile, ...], strays: int) -> None:
        empty = sum(not pile.length for pile in piles)
        numbers_missing = empty if self._number_in_each else int(empty == len(piles))
        faults = strays + max(sum(pile.needs for pile in piles) - self._wilds, numbers_missing)
        if self._only_runs:
            faults += max(0, self._wilds - sum(len(NUMBERS) - pile.length for pile in piles))
        if faults > self._most_faults:
            return
        self._most_faults = faults - 1
        self._best = Share(
            members=tuple(self._sent_to(home) for home in range(len(piles))),
            strays=self._sent_to(None),
            wilds_needed=tuple(pile.needs for pile in piles),
            faults=faults,
        )

    def _sent_to(self, home: int | None) -> tuple[int, ...]:
        placed = zip(self._cards, self._homes, strict=True)
        return tuple(sorted(at for (_, at, _), went in placed if went == home))
