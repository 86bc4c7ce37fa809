"""Whether cards make a phase. If not, it names each fault with its cards and the ruling behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from scorer.cards import SKIP, WILD, Card, parse_groups
from scorer.check.melds import LaidGroup, Placed, beside
from scorer.check.solver import (
    Layout,
    Row,
    Share,
    best_pick,
    exact_layout,
    exact_share,
    grouped_layout,
    nearest_layout,
)
from scorer.editions import DEFAULT_EDITION, EDITIONS, Edition, NumberCard, edition_named
from scorer.phases import COLOURED, NEED_COLOURS, PARITY, RUNS, SETS, GroupKind, Phase
from scorer.reasons import Code, Reason, RuleError

RULINGS = {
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
    """Notes what the wilds of each incomplete run stand for, since they may look free to fill its gaps."""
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


# The verdict

MAX_CARDS = 24

_WORTH_DETAIL = 2
"""Cards that make another phase, and are more faults than this from their own, were meant as that other."""


@dataclass(frozen=True)
class Goal:
    """The phase that the cards should make."""

    phases: Sequence[Phase]
    number: int
    number_in_each_group: bool
    wilds: tuple[Card, ...] = (WILD,)
    """Those that the deck has."""

    def __post_init__(self) -> None:
        if not 1 <= self.number <= len(self.phases):
            raise RuleError(Code.CHECK_NO_SUCH_PHASE, phase=self.number, last=len(self.phases))

    @classmethod
    def of(cls, number: int, edition: Edition, phases: Sequence[Phase] | None = None) -> "Goal":
        played = [phase.wrapping() if edition.runs_wrap else phase for phase in phases or edition.phases]
        wilds = tuple(card for card in edition.specials if card.is_wild)
        return cls(tuple(played), number, edition.number_card is NumberCard.PER_GROUP, wilds)

    @property
    def phase(self) -> Phase:
        return self.phases[self.number - 1]

    def is_met_by(self, cards: Sequence[Card]) -> bool:
        """Whether any grouping of all the cards makes the phase."""
        if any(map(self.phase.bars, cards)):
            return False
        return bool(exact_share(cards, self.phase.groups, self.number_in_each_group))

    def is_in(self, hand: Sequence[Card]) -> bool:
        """Whether some of the cards make the phase."""
        return bool(self.best_pick(hand, most_lacking=0))

    def best_pick(self, hand: Sequence[Card], most_lacking: int) -> Share | None:
        usable = [SKIP if self.phase.bars(card) else card for card in hand]  # Every card keeps its position.
        return best_pick(usable, self.phase.groups, self.number_in_each_group, most_lacking)

    def joker_notes(self, cards: Iterable[Card]) -> Iterator[Finding]:
        """Warns that we do not know which colours each joker is limited to."""
        if any(card.is_joker or (card.is_wild and WILD not in self.wilds) for card in cards):
            yield finding(Code.JOKER_COLOURS)


@dataclass(frozen=True)
class Verdict:
    groups: tuple[LaidGroup, ...]
    faults: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    """Worth knowing, and no part of the verdict."""

    @property
    def valid(self) -> bool:
        return not self.faults

    @property
    def rulings(self) -> tuple[str, ...]:
        """The rulings that the verdict rests on, the most telling first."""
        if self.faults:
            telling = sorted(self.faults, key=lambda fault: fault.ruling == RULINGS[Code.GROUP_SHORT])
            return tuple(dict.fromkeys(fault.ruling for fault in telling))
        groups = self.groups
        sets = [laid.numbers[0] for laid in groups if laid.group.kind in SETS and laid.numbers]
        matters = {
            "run-no-wrap": any(
                laid.spans and all(span[0] > span[-1] for span in laid.spans) for laid in groups
            ),
            "wild-natural-per-group": any(not laid.numbers for laid in groups),
            "same-number-sets": len(set(sets)) < len(sets),
            "oversize-group": any(len(laid.cards) > laid.group.size for laid in groups),
            "colour-group": any(laid.colour for laid in groups),
            "wild-limit": any(laid.wilds for laid in groups),
            "set-and-run": True,
            "colour-irrelevant": any(not laid.colour for laid in groups),
        }
        return tuple(ruling for ruling, applies in matters.items() if applies)


def check_phase(cards: str | Iterable[Card], phase: int, edition: str | Edition = DEFAULT_EDITION) -> Verdict:
    """Whether the cards make the phase: as `/` groups them, or with no `/` in any grouping."""
    groups = parse_groups(cards) if isinstance(cards, str) else (tuple(cards),)
    return verdict_on(groups, Goal.of(phase, edition_named(edition)), as_grouped=len(groups) > 1)


def verdict_on(clusters: Sequence[Sequence[Card]], goal: Goal, *, as_grouped: bool) -> Verdict:
    """Judge the cards as they are grouped, or take their clusters as no more than a hint."""
    cards = [card for cluster in clusters for card in cluster]
    require_some(cards)
    positions = count()
    laid = [[Placed(next(positions), card) for card in cluster] for cluster in clusters]
    barred = [placed for cluster in laid for placed in cluster if goal.phase.bars(placed.card)]
    rows = [row for cluster in laid if (row := tuple(each for each in cluster if each not in barred))]

    layout = _lay_out(rows, goal, as_grouped)
    _require_colours(cards, layout, goal, as_grouped)
    faults = [finding(out_of_place(placed.card for placed in barred), barred)] if barred else []
    faults += _faults(rows, layout, goal)
    regrouped = None
    if faults and as_grouped and not barred:
        regrouped = exact_layout(_together(rows), goal.phase.groups, goal.number_in_each_group)
    if regrouped:
        faults.append(finding(Code.REGROUP, groups=regrouped.groups))
    elif faults and (other := list(_other_phases(cards, goal))):
        near = layout and layout.faults <= _WORTH_DETAIL
        faults, layout = (other + faults, layout) if near else (other, None)
    groups = layout.groups if layout else ()
    notes = [*where_wilds_went(layout)] if layout else []
    notes += () if barred else _notes(rows, groups, goal, as_grouped, valid=not faults)
    notes += goal.joker_notes(cards)
    return Verdict(groups, tuple(faults), tuple(notes))


def require_some(cards: Sequence[Card]) -> None:
    if not cards:
        raise RuleError(Code.CHECK_NO_CARDS)
    if len(cards) > MAX_CARDS:
        raise RuleError(Code.CHECK_TOO_MANY_CARDS, count=len(cards), most=MAX_CARDS)


def _lay_out(rows: list[Row], goal: Goal, as_grouped: bool) -> Layout | None:
    wanted = goal.phase.groups, goal.number_in_each_group
    if as_grouped:
        return grouped_layout(rows, *wanted)
    hinted = grouped_layout(rows, *wanted) if len(rows) == len(goal.phase.groups) > 1 else None
    if hinted and not hinted.faults:
        return hinted
    if exact := exact_layout(_together(rows), *wanted):
        return exact
    candidates = filter(None, (hinted, nearest_layout(_together(rows), *wanted)))
    return min(candidates, key=lambda layout: layout.faults, default=None)


def _require_colours(cards: list[Card], layout: Layout | None, goal: Goal, as_grouped: bool) -> None:
    """Refuse a card with no stated colour where the verdict would hang on its colour."""
    bare = [card for card in cards if card.number and not card.colour]
    coloured = [group.kind in NEED_COLOURS for group in goal.phase.groups]
    if not all(coloured) and layout and (as_grouped or not layout.faults):
        bare = [
            placed.card
            for placed, meant_for in layout.strays
            if meant_for and meant_for.group.kind in NEED_COLOURS and placed.card in bare
        ]
    if bare and any(coloured):
        raise RuleError(Code.CHECK_COLOUR_NEEDED, card=bare[0])


def _faults(rows: list[Row], layout: Layout | None, goal: Goal) -> list[Finding]:
    row = _together(rows)
    if len(row) >= goal.phase.size and all(placed.card.is_wild for placed in row):
        return [finding(Code.PHASE_ALL_WILD, row)]
    if layout:
        return list(faults_of(layout))
    if len(row) < goal.phase.size:
        return [finding(Code.TOO_FEW_CARDS, have=len(row), need=goal.phase.size)]
    return [finding(Code.NOT_CLOSE, phase=goal.phase)]


def _other_phases(cards: list[Card], goal: Goal) -> Iterator[Finding]:
    others = (replace(goal, number=number) for number in range(1, len(goal.phases) + 1))
    made = tuple(other.number for other in others if other.phase != goal.phase and other.is_met_by(cards))
    if made:
        yield finding(Code.OTHER_PHASE, made=made, wanted=goal.number)


def _notes(
    rows: list[Row], groups: tuple[LaidGroup, ...], goal: Goal, as_grouped: bool, valid: bool
) -> Iterator[Finding]:
    if valid and any(len(laid.cards) > laid.group.size for laid in groups):
        yield finding(Code.OVERSIZE)
    strict, cards = goal.number_in_each_group, [placed.card for placed in _together(rows)]
    if valid == strict or len({card.is_wild for card in cards}) < 2:
        return
    if as_grouped:
        valid_elsewhere = not grouped_layout(rows, goal.phase.groups, not strict).faults
    else:
        valid_elsewhere = replace(goal, number_in_each_group=not strict).is_met_by(cards)
    if valid_elsewhere != valid:
        rule = NumberCard.PER_GROUP if valid else NumberCard.PER_PHASE
        editions = tuple(edition.title for edition in EDITIONS.values() if edition.number_card is rule)
        yield finding(Code.STRICTER_ELSEWHERE if valid else Code.ALLOWED_ELSEWHERE, editions=editions)


def _together(rows: list[Row]) -> Row:
    return tuple(placed for row in rows for placed in row)
