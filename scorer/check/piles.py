"""A group while the search fills it with number cards, in rising order."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from scorer.cards import Card
from scorer.check.runs import covers
from scorer.phases import COLOURED, PARITY, RUNS, SETS, Group, GroupKind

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
    """If it fits a pile that has all its number cards."""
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
