"""Shares cards out among a phase's groups, exactly or as nearly as can be, and lays the groups out.

Number cards are placed in rising order, so a group is summed up by a few integers and equal positions are
searched once. Jokers, which are limited to some numbers, come after them. Other wilds are never placed: each
group only counts how many it needs.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from scorer.cards import WILD, Card
from scorer.check.melds import LaidGroup, Placed, covers
from scorer.phases import COLOURED, PARITY, RUNS, SETS, Group, GroupKind, Phase

Numbered = tuple[int, int, str]
"""A number card's number, position and colour."""

_BEGUN = _ANY = -1


class Pile(NamedTuple):
    """All that matters about a group for the cards still to come."""

    group: int
    """Equal groups have the same one, so that it makes no difference which of them took a card."""
    needs: int
    """Wilds that would complete the group."""
    last: int = 0
    """The last number of a set or a run; else `_BEGUN`, or 0 for an empty pile."""
    reach: int = 0
    """The highest number that a run can take without needing more wilds."""
    colour: str = ""
    """Of a rainbow set, all that it has."""
    parity: int = _ANY
    numbers: tuple[int, ...] = ()
    """Kept only where the above do not sum them up: if runs wrap, or jokers are to come."""
    jokers: tuple[str, ...] = ()


class Outlook(NamedTuple):
    """What a pile can hope for if it has its pick of the remaining cards."""

    pile: Pile
    """The pile less what no longer matters, so that more positions count as equal."""
    needs: int
    takes: int
    """A bit for each card that could join it."""
    room: int
    """How many of them could join together."""
    grown: Pile | None
    """With the next card, if that fits."""


def outlook_of(group: Group, pile: Pile, rest: Sequence[Numbered], wilds: int, has_jokers: bool) -> Outlook:
    fitting = [card for card in rest if _fits(group, pile, card[0], card[2])]
    if group.wraps:
        hoped = {*pile.numbers, *(number for number, _, _ in fitting)}
        gain = pile.needs - min(len(set(span) - hoped) for span in covers(group, pile.numbers))
        room = len(hoped) - len(pile.numbers)
    elif group.kind in RUNS:
        numbers = _within_reach(sorted({number for number, _, _ in fitting}), pile, wilds)
        fitting = [card for card in fitting if card[0] in numbers]
        reaches = [(0, pile.reach)] if pile.reach else [(low, low + group.size - 1) for low in numbers]
        within = (bisect_right(numbers, high) - bisect_left(numbers, low) for low, high in reaches)
        gain, room = max(within, default=0), len(numbers)
    else:
        alike = [_shared(group, number, colour) for number, _, colour in fitting]
        gain = room = max(map(alike.count, set(alike)), default=0)
    takes = sum(1 << at for _, at, _ in fitting)
    number, at, colour = rest[0]
    grown = _add(group, pile, number, colour, has_jokers) if takes >> at & 1 else None
    if not fitting and pile.last:
        pile = Pile(pile.group, pile.needs, _BEGUN, numbers=pile.numbers if has_jokers else ())
    elif 0 < pile.last < number:
        pile = pile._replace(last=_BEGUN)
    return Outlook(pile, max(0, pile.needs - gain), takes, room, grown)


def with_joker(group: Group, pile: Pile, joker: Card) -> Pile | None:
    """The pile, which has all its number cards, with the joker added. None if that does not fit."""
    names = (*pile.jokers, str(joker))
    if group.kind in RUNS:
        spans = covers(group, pile.numbers, tuple(map(Card, names)))
        return pile._replace(needs=len(spans[0]) - len(pile.numbers + names), jokers=names) if spans else None
    if len(pile.numbers + names) > group.most:
        return None
    if group.kind in SETS and (len(set(names)) > 1 or not set(pile.numbers) <= set(joker.stands_for)):
        return None
    return pile._replace(needs=max(0, pile.needs - 1), jokers=names)


def _within_reach(numbers: list[int], run: Pile, wilds: int) -> list[int]:
    """Those of the rising numbers that a run gets to before its gaps outnumber the wilds."""
    if not run.reach:
        return numbers
    return [
        number
        for taken, number in enumerate(numbers, 1)
        if number <= run.reach or run.needs + number - run.reach - taken <= wilds
    ]


def _fits(group: Group, pile: Pile, number: int, colour: str) -> bool:
    """Whether a card, which is no lower than the pile's last, could join it."""
    kind = group.kind
    if kind in COLOURED and not (colour and pile.colour in ("", colour)):
        return False
    if kind is GroupKind.RAINBOW_SET and (
        not colour or colour in pile.colour or len(pile.colour) == group.most
    ):
        return False
    if kind in PARITY:
        return number % 2 in PARITY[kind] and pile.parity in (_ANY, number % 2)
    return number != pile.last if kind in RUNS else kind not in SETS or pile.last in (0, number)


def _shared(group: Group, number: int, colour: str) -> tuple[int, str, int]:
    """The number, colour and parity that all cards of the group would have in common with this one."""
    kind = group.kind
    return (
        number if kind in SETS else _BEGUN,
        colour if kind in COLOURED else "",
        number % 2 if kind in PARITY else _ANY,
    )


def _add(group: Group, pile: Pile, number: int, colour: str, has_jokers: bool) -> Pile:
    if group.kind is GroupKind.RAINBOW_SET:
        colours = "".join(sorted(pile.colour + colour))
        return Pile(pile.group, max(0, pile.needs - 1), number, 0, colours, numbers=(*pile.numbers, number))
    last, colour, parity = _shared(group, number, colour)
    if group.kind not in RUNS:
        kept = (number,) if has_jokers and group.kind in SETS else ()
        return Pile(pile.group, max(0, pile.needs - 1), last, 0, colour, parity, kept)
    numbers = (*pile.numbers, number) if has_jokers or group.wraps else ()
    if group.wraps:
        needs, reach = len(covers(group, numbers)[0]) - len(numbers), 0
    else:
        reach = pile.reach or number + group.size - 1
        needs, reach = pile.needs - 1 + max(0, number - reach), max(reach, number)
    return Pile(pile.group, needs, number, reach, colour, parity, numbers)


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


# Layouts: the cards in their groups, as they were grouped or in the best way that there is

Row = tuple[Placed, ...]
"""Cards that lie together, without action cards."""

_NEAR = 4
"""With more faults than this, there is no telling which groups were meant."""


@dataclass(frozen=True)
class Layout:
    groups: tuple[LaidGroup, ...]
    faults: int = 0
    strays: tuple[tuple[Placed, LaidGroup | None], ...] = ()
    """Each card that does not fit, with the group that it was meant for where that is known."""
    wrapped: tuple[LaidGroup, ...] = ()
    """Runs that would be right if 1 followed 12."""
    extra: tuple[Row, ...] = ()
    missing: tuple[Group, ...] = ()


def exact_layout(row: Row, groups: tuple[Group, ...], number_in_each: bool) -> Layout | None:
    """A valid phase from all the cards, in any grouping. One that keeps neighbours together is preferred."""
    share = exact_share(_cards(row), groups, number_in_each)
    if share is None:
        return None
    return _cut_in_order(row, groups) or shared_layout(row, groups, share, number_in_each)


def nearest_layout(row: Row, groups: tuple[Group, ...], number_in_each: bool) -> Layout | None:
    """What cards that make no valid phase were most likely meant to be."""
    if wrapped := _wrapped_layout(row, groups, number_in_each):
        return wrapped
    most_faults = _NEAR if len(groups) > 1 else len(row) + groups[0].size
    share = nearest_share(_cards(row), groups, number_in_each, most_faults)
    return shared_layout(row, groups, share, number_in_each) if share else None


def grouped_layout(rows: Sequence[Row], groups: tuple[Group, ...], number_in_each: bool) -> Layout:
    """Match each row with one of the phase's groups so that the fewest faults remain."""

    @cache
    def alone(at: int, group: Group) -> Layout:
        return _one_group(rows[at], group, number_in_each)

    @cache
    def best(at: int, unmatched: tuple[Group, ...]) -> Layout:
        if at == len(rows):
            return Layout((), sum(group.size for group in unmatched), missing=unmatched)
        options = [
            _joined(alone(at, group), best(at + 1, _without(unmatched, group)))
            for group in dict.fromkeys(unmatched)
        ]
        if len(rows) - at > len(unmatched):
            options.append(_joined(Layout((), len(rows[at]), extra=(rows[at],)), best(at + 1, unmatched)))
        return min(options, key=lambda layout: layout.faults)

    return best(0, groups)


def _one_group(row: Row, group: Group, number_in_each: bool) -> Layout:
    if all(placed.card.is_wild for placed in row):
        return _wilds_alone(row, group, number_in_each)
    nearest = exact_layout(row, (group,), True) or nearest_layout(row, (group,), True)
    return nearest or Layout((), len(row) + group.size, extra=(row,), missing=(group,))


def _wilds_alone(row: Row, group: Group, number_in_each: bool) -> Layout:
    pile, misfits = Pile(0, group.size), []
    for joker in (placed for placed in row if placed.card.is_joker):
        if grown := with_joker(group, pile, joker.card):
            pile = grown
        else:
            misfits.append(joker)
    kept = tuple(placed for placed in row if placed not in misfits)
    too_many = max(0, len(kept) - group.most)
    faults = max(pile.needs - _cards(row).count(WILD), too_many, int(number_in_each))
    laid = LaidGroup(group, kept, complete=not faults, in_order=True)
    return Layout((laid,), faults + len(misfits), tuple((joker, laid) for joker in misfits))


def _cut_in_order(row: Row, groups: tuple[Group, ...]) -> Layout | None:
    """The row cut into stretches that are each a group with a number card."""

    @cache
    def fits(start: int, end: int, group: Group) -> bool:
        return exact_share(_cards(row[start:end]), (group,), True) is not None

    @cache
    def cut(start: int, left: tuple[Group, ...]) -> tuple[LaidGroup, ...] | None:
        if not left:
            return () if start == len(row) else None
        for group in dict.fromkeys(left):
            rest = _without(left, group)
            for end in range(start + group.size, len(row) - sum(other.size for other in rest) + 1):
                if fits(start, end, group) and (others := cut(end, rest)) is not None:
                    return (LaidGroup(group, row[start:end], complete=True, in_order=True), *others)
        return None

    laid = cut(0, groups)
    return Layout(laid) if laid else None


def shared_layout(row: Row, groups: tuple[Group, ...], share: Share, number_in_each: bool) -> Layout:
    members = [list(positions) for positions in share.members]
    needs = list(share.wilds_needed)
    spare: list[Placed] = []
    for at in (at for at, placed in enumerate(row) if placed.card == WILD):
        has_room = [home for home, group in enumerate(groups) if len(members[home]) < group.most]
        if not has_room:
            spare.append(row[at])
            continue
        _, _, home = min(
            (needs[home] <= 0, abs(fmean(members[home] or [at]) - at), home) for home in has_room
        )
        members[home].append(at)
        needs[home] -= 1
    laid = tuple(
        LaidGroup(
            group,
            tuple(row[at] for at in sorted(members[home])),
            complete=needs[home] <= 0
            and (not number_in_each or any(row[at].card.number for at in members[home])),
            in_order=len(groups) == 1,
        )
        for home, group in enumerate(groups)
    )
    meant_for = laid[0] if len(laid) == 1 else None
    strays = tuple((placed, meant_for) for placed in [*(row[at] for at in share.strays), *spare])
    return Layout(laid, share.faults, strays)


def _wrapped_layout(row: Row, groups: tuple[Group, ...], number_in_each: bool) -> Layout | None:
    """A phase that would be right if runs wrapped."""
    wrapping = Phase(groups).wrapping().groups
    share = nearest_share(_cards(row), wrapping, number_in_each, 0) if wrapping != groups else None
    if not share:
        return None
    laid = []
    for each in shared_layout(row, wrapping, share, number_in_each).groups:
        straight = replace(each, group=replace(each.group, wraps=False))
        laid.append(replace(each, complete=False) if each.group.wraps and not straight.spans else straight)
    return Layout(tuple(laid), 1, wrapped=tuple(each for each in laid if each.group.wraps))


def _joined(first: Layout, second: Layout) -> Layout:
    return Layout(
        first.groups + second.groups,
        first.faults + second.faults,
        first.strays + second.strays,
        first.wrapped + second.wrapped,
        first.extra + second.extra,
        first.missing + second.missing,
    )


def _without(groups: tuple[Group, ...], group: Group) -> tuple[Group, ...]:
    at = groups.index(group)
    return groups[:at] + groups[at + 1 :]


def _cards(row: Row) -> list[Card]:
    return [placed.card for placed in row]
