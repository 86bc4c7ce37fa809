"""Names what is wrong with a layout, each fault with its cards and the ruling behind it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from scorer.cards import SKIP, Card
from scorer.check.arrangement import Layout
from scorer.check.melds import LaidGroup, Placed, beside
from scorer.phases import COLOURED, PARITY, RUNS, SETS, GroupKind
from scorer.reasons import Code, Reason

RULINGS: dict[str, str] = {
    Code.SKIP_IN_PHASE: "skip-not-in-phase",
    Code.ACTION_IN_PHASE: "skip-not-in-phase",
    Code.JOKER_RANGE: "wild-limit",
    Code.JOKER_COLOURS: "wild-limit",
    Code.WILDS_WENT: "wild-limit",
    Code.WILD_SWAP: "wild-no-swap",
    Code.PHASE_ALL_WILD: "wild-limit",
    Code.GROUP_ALL_WILD: "wild-natural-per-group",
    Code.TOO_FEW_CARDS: "whole-phase",
    Code.NOT_CLOSE: "whole-phase",
    Code.GROUP_MISSING: "whole-phase",
    Code.GROUP_SHORT: "whole-phase",
    Code.RUN_LACKS: "whole-phase",
    Code.RUN_LACKS_END: "whole-phase",
    Code.GROUP_EXTRA: "no-extra-groups",
    Code.FITS_NO_GROUP: "oversize-group",
    Code.NOT_IN_SET: "hit-must-fit",
    Code.NOT_IN_RUN: "hit-must-fit",
    Code.WRONG_PARITY: "variants",
    Code.WRONG_COLOUR: "colour-group",
    Code.NOT_RAINBOW: "phase-list",
    Code.WILD_BARRED: "phase-list",
    Code.ROUND_OVER: "round-ends-at-once",
    Code.ADDS_OUT_OF_TURN: "hit-needs-phase",
    Code.LAYS_OUT_OF_TURN: "whole-phase",
    Code.PHASE_NOT_DOWN: "hit-needs-phase",
    Code.PHASE_DOWN_ALREADY: "one-phase-per-round",
    Code.RUN_WRAPS: "run-no-wrap",
    Code.RUN_DUPLICATE: "run-no-duplicate",
    Code.RUN_TOO_LONG: "wild-at-edge",
    Code.REGROUP: "whole-phase",
    Code.OTHER_PHASE: "phase-order",
    Code.OVERSIZE: "oversize-group",
    Code.STRICTER_ELSEWHERE: "wild-natural-per-group",
    Code.ALLOWED_ELSEWHERE: "wild-natural-per-group",
}
"""Every finding's code, with the id of the ruling that it rests on."""


@dataclass(frozen=True)
class Finding:
    reason: Reason
    offending: tuple[Placed, ...] = ()

    @property
    def ruling(self) -> str:
        return RULINGS[self.reason.code]


def finding(code: Code, offending: Iterable[Placed] = (), /, **values: object) -> Finding:
    return Finding(Reason(code, values), tuple(offending))


def faults_of(layout: Layout) -> Iterator[Finding]:
    for laid in layout.groups:
        if laid in layout.wrapped:
            yield finding(Code.RUN_WRAPS, _past_the_wrap(laid))
        elif not laid.complete:
            yield _shortfall(laid)
    alike: dict[Reason, list[Placed]] = {}
    for placed, meant_for in layout.strays:
        alike.setdefault(why_stray(placed.card, meant_for, layout.groups), []).append(placed)
    yield from (Finding(reason, tuple(cards)) for reason, cards in alike.items())
    yield from (finding(Code.GROUP_EXTRA, row) for row in layout.extra)
    yield from (finding(Code.GROUP_MISSING, group=group) for group in layout.missing)


def _past_the_wrap(run: LaidGroup) -> list[Placed]:
    """The number cards on the side of the wrap that has fewer."""
    steps = [(high - low, low) for low, high in pairwise(run.numbers)]
    _, top_of_low = max(steps, default=(0, 0))
    low = [placed for placed in run.cards if 0 < (placed.card.number or 0) <= top_of_low]
    high = [placed for placed in run.cards if (placed.card.number or 0) > top_of_low]
    return min(low, high, key=len)


def _shortfall(laid: LaidGroup) -> Finding:
    group, have = laid.group, len(laid.cards)
    if not have:
        return finding(Code.GROUP_MISSING, group=group)
    if not laid.numbers and have >= group.size:
        return finding(Code.GROUP_ALL_WILD, laid.cards)
    if group.kind in RUNS and laid.numbers:
        if gaps := laid.gaps:
            return finding(Code.RUN_LACKS, numbers=gaps, more=max(0, group.size - have - len(gaps)))
        if have == group.size - 1 and len(laid.stretches) == 1:
            return finding(Code.RUN_LACKS_END, numbers=beside(laid.stretches[0], group.wraps))
    number = laid.numbers[0] if group.kind in SETS and laid.numbers else None
    return finding(Code.GROUP_SHORT, group=group, have=have, number=number)


def where_wilds_went(layout: Layout) -> Iterator[Finding]:
    """Of each run that is not whole, since its wilds may look free to fill what it lacks."""
    for laid in layout.groups:
        if not laid.complete and laid.stands_for and laid not in layout.wrapped:
            yield finding(Code.WILDS_WENT, places=tuple(sorted(laid.stands_for.values())))


def out_of_place(barred: Iterable[Card]) -> Code:
    actions = {card for card in barred if card.is_action}
    return (
        Code.WILD_BARRED if not actions else Code.SKIP_IN_PHASE if actions == {SKIP} else Code.ACTION_IN_PHASE
    )


def why_stray(card: Card, meant_for: LaidGroup | None, groups: Iterable[LaidGroup] = ()) -> Reason:
    for laid in [meant_for] if meant_for else groups:
        has_its_number = all(number in card.stands_for for number in laid.numbers)
        if laid.group.kind is GroupKind.RAINBOW_SET and laid.cards and has_its_number:
            return Reason(Code.NOT_RAINBOW)
    if card.is_joker:
        return Reason(Code.JOKER_RANGE, {"least": card.stands_for[0], "most": card.stands_for[-1]})
    if card.is_wild:
        return Reason(Code.RUN_TOO_LONG)
    if meant_for and meant_for.group.kind in COLOURED and card.colour != meant_for.colour:
        return Reason(Code.WRONG_COLOUR, {"colour": meant_for.colour})
    for laid in [meant_for] if meant_for else groups:
        if laid.group.kind in RUNS and card.number in laid.numbers:
            return Reason(Code.RUN_DUPLICATE, {"number": card.number})
    if meant_for is None:
        return Reason(Code.FITS_NO_GROUP)
    if meant_for.group.kind in PARITY:
        return Reason(
            Code.WRONG_PARITY, {"kind": GroupKind.EVEN if card.stands_for[0] % 2 else GroupKind.ODD}
        )
    if meant_for.group.kind in SETS and meant_for.numbers:
        return Reason(Code.NOT_IN_SET, {"number": meant_for.numbers[0]})
    return Reason(Code.NOT_IN_RUN if meant_for.group.kind in RUNS else Code.FITS_NO_GROUP)
