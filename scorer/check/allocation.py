"""Shares cards out among a phase's groups: exactly, or as nearly as can be.

Number cards are placed in rising order, so a group is summed up by a few integers and equal positions are
searched once. Jokers, which are limited to some numbers, come after them. Other wilds are never placed: each
group only counts how many it needs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scorer.cards import WILD, Card
from scorer.check.piles import Numbered, Outlook, Pile, outlook_of, with_joker
from scorer.phases import Group

_NEAREST_STEPS = 150
"""Bounds the search for an explanation. The search for the verdict has no bound."""


@dataclass(frozen=True)
class Share:
    """Number cards and jokers by their position: those of each group, and those that fit none."""

    members: tuple[tuple[int, ...], ...]
    strays: tuple[int, ...]
    wilds_needed: tuple[int, ...]
    faults: int
    """Cards to take away plus cards to add. Action cards are not counted."""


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


def best_pick(
    hand: Sequence[Card], groups: Sequence[Group], number_in_each: bool, most_lacking: int
) -> Share | None:
    """The cards of a hand that lack the fewest others. Its strays stay in the hand, and are no fault."""
    return _Search(hand, groups, number_in_each, from_hand=True).run(most_lacking, steps=float("inf"))


class _Search:
    def __init__(
        self, cards: Sequence[Card], groups: Sequence[Group], number_in_each: bool, from_hand: bool = False
    ) -> None:
        self._groups = groups
        self._number_in_each = number_in_each
        self._from_hand = from_hand
        self._stray_cost = int(not from_hand)
        self._room = sum(group.most for group in groups)
        numbered = [(card.number, at, card.colour or "") for at, card in enumerate(cards) if card.number]
        self._cards: list[Numbered] = sorted(numbered)
        jokers = sorted((str(card), at) for at, card in enumerate(cards) if card.is_joker)
        self._jokers = [cards[at] for _, at in jokers]
        self._positions = [at for _, at, _ in self._cards] + [at for _, at in jokers]
        self._plain_wilds = cards.count(WILD)
        self._wilds = self._plain_wilds + len(jokers)

    def run(self, most_faults: int, steps: float) -> Share | None:
        self._most_faults, self._steps = most_faults, steps
        self._most_wilds = self._wilds + most_faults
        self._outlooks: dict[tuple[int, Pile], Outlook] = {}
        self._best: Share | None = None
        self._seen: dict[tuple[int, tuple[Pile, ...]], int] = {}
        self._homes: list[int | None] = []
        self._place(tuple(Pile(self._groups.index(group), group.size) for group in self._groups), strays=0)
        return self._best

    def _place(self, piles: tuple[Pile, ...], strays: int) -> None:
        done = len(self._homes)
        if done == len(self._positions):
            self._finish(piles, strays)
            return
        outlooks = [self._outlook(done, pile) for pile in piles]
        position = done, tuple(sorted([outlook.pile for outlook in outlooks]))
        if self._steps <= 0 or self._seen.get(position, strays + 1) <= strays:
            return
        self._steps -= 1
        self._seen[position] = strays
        least = strays + self._faults_to_come(outlooks, done)
        for home in sorted(range(len(piles)), key=lambda home: not piles[home].needs):
            grown = outlooks[home].grown
            if (
                least <= self._most_faults
                and grown
                and (not self._from_hand or grown.needs < piles[home].needs)
            ):
                self._send(home, (*piles[:home], grown, *piles[home + 1 :]), strays)
        if max(least, strays + self._stray_cost) <= self._most_faults:
            self._send(None, piles, strays + self._stray_cost)

    def _send(self, home: int | None, piles: tuple[Pile, ...], strays: int) -> None:
        self._homes.append(home)
        self._place(piles, strays)
        self._homes.pop()

    def _outlook(self, done: int, pile: Pile) -> Outlook:
        if not (outlook := self._outlooks.get((done, pile))):
            group = self._groups[pile.group]
            if rest := self._cards[done:]:
                outlook = outlook_of(group, pile, rest, self._most_wilds, bool(self._jokers))
            else:
                grown = with_joker(group, pile, self._jokers[done - len(self._cards)])
                outlook = Outlook(pile, pile.needs, takes=0, room=0, grown=grown)
            self._outlooks[done, pile] = outlook
        return outlook

    def _faults_to_come(self, outlooks: Sequence[Outlook], done: int) -> int:
        """At least: number cards that no pile will take, and wilds that are lacking."""
        left = max(0, len(self._cards) - done)
        wilds = self._wilds - max(0, done - len(self._cards))
        needs = for_good = takes = room = 0
        for outlook in outlooks:
            needs += outlook.pile.needs
            for_good += outlook.needs
            takes |= outlook.takes
            room += outlook.room
        placed = min(room, takes.bit_count())
        return (left - placed) * self._stray_cost + max(0, max(for_good, needs - placed) - wilds)

    def _finish(self, piles: tuple[Pile, ...], strays: int) -> None:
        empty = sum(not pile.last for pile in piles)
        numbers_missing = empty if self._number_in_each else int(empty == len(piles))
        # Jokers may have filled a group that still needs its number card.
        needs = sum(max(pile.needs, self._number_in_each and not pile.last) for pile in piles)
        faults = strays + max(needs - self._plain_wilds, numbers_missing)
        if not self._from_hand:
            faults += max(0, self._wilds + len(self._cards) - strays - self._room)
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
        placed = zip(self._positions, self._homes, strict=True)
        return tuple(sorted(at for at, went in placed if went == home))
