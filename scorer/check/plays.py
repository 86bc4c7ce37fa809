"""Judges a play: whether this is the moment for it, and whether cards fit a group that is already down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorer.cards import Card, Colour
from scorer.check.allocation import exact_share
from scorer.check.arrangement import grouped_layout
from scorer.check.findings import Finding, finding, out_of_place, why_stray
from scorer.check.melds import LaidGroup, Opening, Placed, Span, beside
from scorer.phases import NEED_COLOURS, RUNS, SMALLEST_GROUP, Phase
from scorer.reasons import Code, RuleError


@dataclass(frozen=True)
class Moment:
    """How the round stands for the player who wants to lay or add."""

    phase_down: bool
    own_turn: bool = True
    somebody_out: bool = False

    def faults(self, adding: bool) -> tuple[Finding, ...]:
        faults = {
            Code.ROUND_OVER: self.somebody_out,
            Code.ADDS_OUT_OF_TURN if adding else Code.LAYS_OUT_OF_TURN: not self.own_turn,
            Code.PHASE_NOT_DOWN if adding else Code.PHASE_DOWN_ALREADY: self.phase_down != adding,
        }
        return tuple(finding(code) for code, applies in faults.items() if applies)


@dataclass(frozen=True)
class Addition:
    rulings: tuple[str, ...]
    """Those that it rests on, the most telling first."""
    fault: Finding | None = None
    only_if: tuple[Span, ...] = ()
    """Where the order of a run leaves open what it covers, and not every span takes the cards."""


def groups_made_by(cards: Sequence[Card], phases: Iterable[Phase]) -> list[LaidGroup]:
    """Each kind of group in these phases that the cards can be. Those that they are enough for come first."""
    if len(cards) < SMALLEST_GROUP or any(card.is_action for card in cards):
        return []
    played = sorted((group for phase in phases for group in phase.groups), key=lambda g: g.size > len(cards))
    row = tuple(Placed(*each) for each in enumerate(cards))
    kinds = dict.fromkeys(replace(group, size=len(cards)) for group in played if len(cards) <= group.most)
    layouts = (grouped_layout([row], (group,), False) for group in kinds if not any(map(group.bars, cards)))
    return [layout.groups[0] for layout in layouts if not layout.faults]


def addition_to(laid: LaidGroup, *cards: Card) -> Addition:
    """Whether all the cards fit, in any order. `laid` is complete."""
    for card in cards:
        if card.number and not card.colour and laid.group.kind in NEED_COLOURS:
            raise RuleError(Code.CHECK_COLOUR_NEEDED, card=card)
    taking = [opening for opening in laid.openings if _takes(laid, opening, cards)]
    if not taking:
        fault = _refusal(laid, cards)
        return Addition((fault.ruling,), fault)
    spans = tuple(opening.span for opening in taking if opening.span)
    straight = replace(laid, group=replace(laid.group, wraps=False))
    matters = {
        "run-no-wrap": not any(_takes(straight, opening, cards) for opening in straight.openings),
        "wild-hit": any(card.is_wild for card in cards),
        "hit-must-fit": True,
    }
    rulings = tuple(ruling for ruling, applies in matters.items() if applies)
    return Addition(rulings, only_if=spans if len(taking) < len(laid.openings) else ())


def _takes(laid: LaidGroup, opening: Opening, cards: Sequence[Card]) -> bool:
    if any(map(laid.group.bars, cards)):
        return False
    # A wild that is down stays the number that it stands for.
    colour = laid.colour or next((card.colour for card in cards if card.colour), Colour.RED)
    lying = [Card(number, colour) for number in opening.span or ()] or [one.card for one in laid.cards]
    if not any(card.number for card in (*lying, *cards)):
        return bool(groups_made_by([*lying, *cards], [Phase((laid.group,))]))
    return exact_share([*lying, *cards], (laid.group,), False) is not None


def _refusal(laid: LaidGroup, cards: Sequence[Card]) -> Finding:
    if barred := [card for card in cards if laid.group.bars(card)]:
        return finding(out_of_place(barred))
    misfits = [card for card in cards if not any(_takes(laid, each, [card]) for each in laid.openings)]
    card = (misfits or cards)[-1]
    if laid.group.kind not in RUNS:
        return Finding(why_stray(card, laid))
    numbers = [*laid.numbers, *(card.number for card in cards)]
    if twice := [card.number for card in cards if card.number and numbers.count(card.number) > 1]:
        return finding(Code.RUN_DUPLICATE, number=twice[0])
    if len(laid.cards) + len(cards) > laid.group.most and card.is_wild:
        return finding(Code.RUN_TOO_LONG)
    reason = why_stray(card, laid)
    if reason.code == Code.NOT_IN_RUN:
        if any(card.number in span for span in laid.spans):
            return finding(Code.WILD_SWAP, number=card.number)
        if misfits and any(card.number in beside(span, wraps=True) for span in laid.spans):
            return finding(Code.RUN_WRAPS)
    return Finding(reason)
