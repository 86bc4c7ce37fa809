"""May these cards go on that group?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorer.cards import NUMBERS, Card
from scorer.check.melds import LaidGroup
from scorer.check.plays import addition_to
from scorer.check.runs import beside, on_dial
from scorer.phases import COLOURED, RUNS, SETS, Group, GroupKind
from scorer.reasons import Code, Reason
from scorer.rulings.cases.dispute import Case, Dispute, Shown, row_of, said
from scorer.rulings.grammar import Form
from scorer.rulings.mentions import SOME, Heap

_ADDING = frozenset(
    """
    hit lay put-away fit other anyone run set phase finish after at-once end next number front top colour
    different same only who must all
    """.split()  # noqa: SIM905
)
_ONE_MORE = frozenset(
    {"extra", "two", "several", "duplicate", "again", "wrap", "longer", "out", "last", "whole"}
)
_TAKING = frozenset({"swap", "take-back", "move", "draw"})
_NOT_LAID = re.compile(r"\b(not|before|without)( (own|not|before|card))* (lay|phase|finish (own )?phase)\b")
_SIDES = ("<", ">")
_ONTO = ("@", "t", "i", *_SIDES)


def adding(dispute: Dispute) -> Case | None:
    if dispute.form is Form.MUST or dispute.named.phases[1:]:
        return None
    targets, offered = _targets_and_offered(dispute)
    if dispute.form is Form.OPEN:
        return _what_fits(dispute, targets[0]) if len(targets) == 1 and not offered else None
    if not offered or not (targets or dispute.has("hit") or set(dispute.named.leads) & {"@", "t"}):
        return None
    if _NOT_LAID.search(" ".join(dispute.ideas)):
        return _not_laid(dispute, offered)
    if "not turn" in " ".join(dispute.ideas) and dispute.is_only_about(_ADDING | {"not", "turn"}):
        return Case("hit-needs-phase", False, (said("not-your-turn"),), offered=tuple(offered))
    if "after out" in " ".join(dispute.ideas):
        return None
    if not targets:
        return _condition(dispute, offered)
    return _judged(dispute, targets, offered) if dispute.is_only_about(_ADDING | _ONE_MORE) else None


def swapping(dispute: Dispute) -> Case | None:
    """May the wild of `4 W 6 7` be taken or moved?"""
    groups = [heap for heap in dispute.named.heaps if len(heap.cards) >= SOME and heap.counted]
    readings = _readings(dispute, groups[0]) if len(groups) == 1 else []
    if dispute.form is Form.MUST or not readings or not readings[0].wilds or not dispute.has(*_TAKING):
        return None
    if not dispute.is_only_about(_ADDING | _TAKING | {"natural", "as"}) or dispute.found != "wild-no-swap":
        return None
    return Case("wild-no-swap", False, (said("wild-stays"),), (row_of(readings[0]),))


def _targets_and_offered(dispute: Dispute) -> tuple[list[Heap], list[Shown]]:
    heaps = [heap for heap in dispute.named.heaps if heap.lead != "="]
    targets = [heap for heap in heaps if heap.kind or len(heap.cards) >= SOME]
    if pointed := [heap for heap in heaps if heap.lead in (_ONTO if heap.cards[1:] or heap.end else _SIDES)]:
        targets = pointed[-1:]
    elif not dispute.has("hit", "fit") and (dispute.named.groups or dispute.named.phases):
        targets = []
    # A card that is named twice is one card. Of different ones that are named apart, either may be meant.
    others = {heap.cards: heap for heap in heaps if not any(heap is target for target in targets)}
    if len(others) > 1:
        return [], []
    offered = [
        Shown(card, blank=not heap.numbered)
        for heap in others.values()
        for card in (heap.cards if heap.counted else dict.fromkeys(heap.cards))
    ]
    return targets, offered


def _not_laid(dispute: Dispute, offered: list[Shown]) -> Case | None:
    if not dispute.is_only_about(_ADDING | {"not", "before", "without", "first"}):
        return None
    return Case("hit-needs-phase", False, (said("not-laid"),), offered=tuple(offered))


def _judged(dispute: Dispute, targets: list[Heap], offered: list[Shown]) -> Case | None:
    """One group that takes the cards is enough, but each way to read that group must agree."""
    cases = []
    for heap in (each for target in targets for each in _groups_in(dispute, target)):
        read = [_on_group(dispute, heap, laid, offered) for laid in _readings(dispute, heap)]
        if not read or not read[0] or len({case and case.verdict for case in read}) > 1:
            return None
        cases.append(read[0])
    if not cases or (cases[1:] and offered[1:]):
        return None
    best = max(cases, key=lambda case: (case.verdict is True, case.verdict is None))
    marked = tuple(replace(shown, offending=best.verdict is False) for shown in offered)
    return replace(best, rows=tuple(row for case in cases for row in case.rows), offered=marked)


def _groups_in(dispute: Dispute, heap: Heap) -> list[Heap]:
    parted = len(heap.parts) > 1 and all(len(part) > 1 for part in heap.parts)
    if parted and (heap.grouped or not _readings(dispute, heap)):
        return [replace(heap, parts=(part,), kind=None) for part in heap.parts]
    return [heap]


def _readings(dispute: Dispute, heap: Heap) -> list[LaidGroup]:
    """The groups of this table's phases that the cards can be."""
    cards = heap.cards
    if len(cards) > len(NUMBERS) or not any(card.number for card in cards):
        return []
    coloured = all(card.colour for card in cards if card.number)
    played = [group for phase in dispute.phases_of(dispute.owner).values() for group in phase.groups]
    kinds = [group.kind for group in played if group.size <= len(cards) and group.kind not in SETS | RUNS]
    kinds += [group.kind for group in played if group.kind in COLOURED & (SETS | RUNS)]
    if heap.kind or len(cards) == 1:
        kinds = [heap.kind or GroupKind.RUN]
    else:
        kinds = [GroupKind.SET, GroupKind.RUN, *kinds] if heap.numbered else [GroupKind.COLOUR]
    possible = (Group(kind, len(cards)) for kind in dict.fromkeys(kinds) if coloured or kind not in COLOURED)
    verdicts = (dispute.judged(cards, group) for group in possible)
    return [verdict.groups[0] for verdict in verdicts if verdict.valid]


def _on_group(dispute: Dispute, heap: Heap, laid: LaidGroup, offered: list[Shown]) -> Case | None:
    cards, rows = [shown.card for shown in offered], (row_of(laid, blank=not heap.numbered),)
    if laid.colour and any(card.number and not card.colour for card in cards):
        return Case("colour-group", None, (said("only-in-colour", colour=laid.colour),), rows)
    if any(shown.blank for shown in offered) and laid.group.kind is not GroupKind.COLOUR:
        return None
    if len(heap.cards) == 1 and not _speaks_of_that_end(heap, cards):
        return None
    if dispute.named.points:  # A number that is no card, as in `a wild as 13`.
        return None
    if heap.lead == "i" and laid.wilds and all(card.is_wild for card in cards):
        return None
    case = _one_card(dispute, heap, laid, cards[0]) if len(cards) == 1 else _several(dispute, laid, cards)
    return replace(case, rows=rows)


def _speaks_of_that_end(heap: Heap, cards: list[Card]) -> bool:
    """Of `a run that ends in 8`, nothing is known below the 8."""
    if any(card.is_action for card in cards):
        return False
    (edge,), step = heap.cards[0].stands_for, 1 if heap.end == ">" else -1
    if heap.lead in _SIDES:
        return True
    if edge + step not in NUMBERS:
        return all(card.number == on_dial(edge + step) for card in cards)
    return all(card.is_wild or (card.stands_for[0] - edge) * step >= 0 for card in cards)


def _one_card(dispute: Dispute, heap: Heap, laid: LaidGroup, card: Card) -> Case:
    addition = addition_to(laid, card)
    if fault := addition.fault:
        return Case(fault.ruling, False, (_refusal(fault.reason, laid, heap),))
    if addition.only_if:
        spans = [said("span", first=span[0], last=span[-1]) for span in addition.only_if]
        return Case("hit-must-fit", None, (said("only-if-span", either=spans),))
    ends = _ends(laid, heap.lead)
    if laid.spans and card.is_wild and not ends:
        return Case("wild-at-edge", False, (said("no-room-there"),))
    at_that_end = not laid.spans or any(number in ends for number in card.stands_for)
    sentence = _once_laid(dispute, _how_it_fits(laid, card))
    return Case("wild-hit" if card.is_wild else "hit-must-fit", at_that_end or None, (sentence,))


def _ends(laid: LaidGroup, side: str = "") -> list[int]:
    """The numbers that continue a run, at one side if that is named."""
    ends = []
    for span in laid.spans:
        there = {"<": [on_dial(span[0] - 1)], ">": [on_dial(span[-1] + 1)]}.get(side, NUMBERS)
        ends += [number for number in beside(span, laid.group.wraps) if number in there]
    return sorted(set(ends))


def _how_it_fits(laid: LaidGroup, card: Card) -> Reason:
    if not card.number:
        return said("wild-fits")
    if laid.spans:
        below = on_dial(card.number - 1)
        if below == laid.spans[0][-1]:
            return said("follows", number=card.number, neighbour=below)
        return said("precedes", number=card.number, neighbour=laid.spans[0][0])
    if laid.group.kind in SETS:
        return said("joins-set", number=card.number)
    return said("joins-colour", colour=laid.colour) if laid.colour else said("joins", number=card.number)


def _refusal(reason: Reason, laid: LaidGroup, heap: Heap) -> Reason:
    if reason.code == Code.NOT_IN_RUN:
        known = (heap.end or heap.lead) if len(heap.cards) == 1 else ""
        return said("run-takes", either=ends) if (ends := _ends(laid, known)) else said("no-room-there")
    return said("run-has", **reason.values) if reason.code == Code.RUN_DUPLICATE else reason


def _several(dispute: Dispute, laid: LaidGroup, cards: Sequence[Card]) -> Case:
    if laid.spans:
        runs = ([Card(number, laid.colour) for number in span] for span in laid.spans)
        fits = {dispute.goal([laid.group]).is_met_by([*run, *cards]) for run in runs}
    else:
        fits = {not any(addition_to(laid, card).fault for card in cards)}
    if len(fits) > 1:
        return Case("hit-must-fit", None, (said("hangs-on-wild"),))
    sentence = _once_laid(dispute, said("all-fit")) if True in fits else said("not-all-fit")
    return Case("hit-must-fit", True in fits, (sentence,))


def _once_laid(dispute: Dispute, fact: Reason) -> Reason:
    """A player who is not marked as laid may be down all the same."""
    if actor := dispute.actor:
        return said("has-laid" if actor.laid else "once-player-laid", fact=fact, name=actor.name)
    return said("once-laid", fact=fact)


def _what_fits(dispute: Dispute, heap: Heap) -> Case | None:
    readings = _readings(dispute, heap)
    if len(readings) != 1 or not dispute.has("hit", "fit", "play") or not dispute.is_only_about(_ADDING):
        return None
    (laid,) = readings
    numbers = _ends(laid, heap.end) if laid.spans else laid.openings[0].numbers
    if not numbers or len(laid.openings) > 1:
        return None
    fact = said("takes-colour", colour=laid.colour) if laid.colour else said("takes", either=numbers)
    return Case("hit-must-fit", None, (_once_laid(dispute, fact),), (row_of(laid, not heap.numbered),))


def _condition(dispute: Dispute, offered: list[Shown]) -> Case | None:
    """The group's cards are not named, so say which groups would take the card."""
    number = offered[0].card.number
    if offered[1:] or not number or offered[0].blank or not dispute.is_only_about(_ADDING):
        return None
    owned = (
        dispute.owner and dispute.owner.phase and dispute.phases_of(dispute.owner)[dispute.owner.phase].groups
    )
    kinds = [group.kind for group in dispute.named.groups or owned or ()]
    if not (
        homes := list(_homes(number, kinds or [GroupKind.SET, GroupKind.RUN, GroupKind.COLOUR], dispute))
    ):
        return None
    fact = said("fits-only", number=number, either=homes)
    return Case("hit-must-fit", None, (_once_laid(dispute, fact),), offered=tuple(offered))


def _homes(number: int, kinds: list[GroupKind], dispute: Dispute) -> Iterator[Reason]:
    if SETS.intersection(kinds):
        yield said("home-set", number=number)
    for neighbour in beside((number,), dispute.edition.runs_wrap) if RUNS.intersection(kinds) else ():
        yield said("home-ending" if neighbour == on_dial(number - 1) else "home-starting", number=neighbour)
    if GroupKind.COLOUR in kinds:
        yield said("home-colour")
