"""Lays cards out as a phase's groups, as they were grouped or in the best way that there is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

from scorer.cards import WILD, Card
from scorer.check.allocation import Pile, Share, exact_share, nearest_share, with_joker
from scorer.check.melds import LaidGroup, Placed
from scorer.phases import Group, Phase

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
