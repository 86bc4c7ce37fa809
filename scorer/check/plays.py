"""What a player can do in a turn: add cards to a group that is down, lay the phase, and discard."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorer.cards import NUMBERS, SKIP, WILD, Card, Colour, Points, parse_cards
from scorer.check.melds import LaidGroup, Opening, Placed, Span, beside
from scorer.check.solver import exact_share, grouped_layout, shared_layout
from scorer.check.verdict import Finding, Goal, finding, out_of_place, require_some, why_stray
from scorer.editions import DEFAULT_EDITION, Edition, edition_named
from scorer.phases import NEED_COLOURS, RUNS, SMALLEST_GROUP, Phase
from scorer.reasons import Code, Reason, RuleError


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


@dataclass(frozen=True)
class Prospect:
    hand: tuple[Card, ...]
    goal: Goal
    lacking: int
    """The fewest cards that the hand would have to gain."""

    @property
    def can_lay(self) -> bool:
        return not self.lacking

    @cached_property
    def groups(self) -> tuple[LaidGroup, ...]:
        """The phase, or as much of it as the hand holds, with no wild that it can do without."""
        row = [Placed(at, card) for at, card in enumerate(self.hand)]
        for wild in sorted((one for one in row if one.card.is_wild), key=lambda one: one.card != WILD):
            others = [placed for placed in row if placed != wild]
            if self.goal.best_pick([placed.card for placed in others], self.lacking):
                row = others
        share = self.goal.best_pick([placed.card for placed in row], self.lacking)
        assert share
        layout = shared_layout(tuple(row), self.goal.phase.groups, share, self.goal.number_in_each_group)
        return tuple(map(_as_it_would_lie, layout.groups))

    @cached_property
    def completed_by(self) -> tuple[Card, ...]:
        """Each card that would be enough alone. A number has a colour only where that matters."""
        return tuple(self._completions()) if self.lacking == 1 else ()

    @property
    def notes(self) -> tuple[Finding, ...]:
        return tuple(self.goal.joker_notes(placed.card for laid in self.groups for placed in laid.cards))

    def _completions(self) -> Iterator[Card]:
        def enough(cards: Iterable[Card]) -> list[Card]:
            return [card for card in cards if self.goal.is_in((*self.hand, card))]

        colours = tuple(Colour) if self.goal.phase.has_colour else (None,)
        for number in NUMBERS:
            cards = enough(Card(number, colour) for colour in colours)
            yield from [Card(number)] if len(cards) == len(colours) else cards
        yield from enough(self.goal.wilds)


@dataclass(frozen=True)
class Discard:
    card: Card
    why: Reason


def best_discard(prospect: Prospect, points: Points) -> Discard | None:
    """The card that the hand can best spare, if any. A wild that the phase may use is never spared."""
    hand, goal = prospect.hand, prospect.goal
    unused = Counter(hand) - Counter(placed.card for group in prospect.groups for placed in group.cards)
    cards = sorted(unused, key=lambda card: -points.of(card))
    if SKIP in cards:
        return Discard(SKIP, Reason(Code.DISCARD_SKIP, {"points": points.skip}))
    if prospect.can_lay:
        for laid in prospect.groups:
            unused -= Counter(_added_to(laid, sorted(unused.elements(), key=lambda card: card.is_wild)))
        return next((Discard(card, Reason(Code.DISCARD_LEFT_OVER)) for card in cards if card in unused), None)
    rests = {card: _without(hand, card) for card in cards if goal.phase.bars(card) or not card.is_wild}
    inks = {card.colour for card in hand if card.colour} if goal.phase.has_colour else {None}
    draws = (Card(number, ink) for number in NUMBERS for ink in inks)
    helpful = [draw for draw in draws if goal.best_pick((*hand, draw), prospect.lacking - 1)]
    kept = {}
    for card, rest in rests.items():
        kept[card] = sum(bool(goal.best_pick((*rest, draw), prospect.lacking - 1)) for draw in helpful)
        if kept[card] == len(helpful):
            return Discard(card, Reason(Code.DISCARD_NO_USE))
    return Discard(max(kept, key=kept.__getitem__), Reason(Code.DISCARD_LEAST_USE)) if kept else None


def _added_to(laid: LaidGroup, cards: list[Card]) -> list[Card]:
    """Those that the group takes, one after another."""
    added: list[Card] = []
    laid = replace(laid, in_order=False)
    cards = [card for card in cards if card.colour or not card.number or laid.group.kind not in NEED_COLOURS]
    while fitting := next((card for card in cards if not addition_to(laid, *added, card).fault), None):
        cards.remove(fitting)
        added.append(fitting)
    return added


def _without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def check_hand(cards: str | Iterable[Card], phase: int, edition: str | Edition = DEFAULT_EDITION) -> Prospect:
    """Whether some of the cards make the phase."""
    hand = parse_cards(cards) if isinstance(cards, str) else tuple(cards)
    return prospect_of(hand, Goal.of(phase, edition_named(edition)))


def prospect_of(hand: Sequence[Card], goal: Goal) -> Prospect:
    require_some(hand)
    lacking = _lacking(hand, goal)
    if lacking and (bare := _colourless(hand, goal)):
        raise RuleError(Code.CHECK_COLOUR_NEEDED, card=bare[0])
    return Prospect(tuple(hand), goal, lacking)


def nearest_phases(hand: Sequence[Card], goal: Goal, numbers: Iterable[int]) -> list[Prospect]:
    """The prospects for these phases, the nearest first, less those that hang on an unstated colour."""
    goals = (replace(goal, number=number) for number in numbers)
    prospects = (Prospect(tuple(hand), each, _lacking(hand, each)) for each in goals)
    known = (one for one in prospects if one.can_lay or not _colourless(hand, one.goal))
    return sorted(known, key=lambda prospect: prospect.lacking)


def _lacking(hand: Sequence[Card], goal: Goal) -> int:
    # A tight bound prunes so well that several searches are quicker than one with a loose bound.
    return next(most for most in range(goal.phase.size + 1) if goal.best_pick(hand, most))


def _colourless(hand: Sequence[Card], goal: Goal) -> list[Card]:
    return [card for card in hand if card.number and not card.colour] if goal.phase.has_colour else []


def _as_it_would_lie(laid: LaidGroup) -> LaidGroup:
    """The order in a hand says nothing, so a run is put in the order of its first span."""
    loose = replace(laid, in_order=False)
    if laid.group.kind not in RUNS or not laid.cards:
        return replace(loose, cards=tuple(sorted(laid.cards, key=lambda placed: placed.card.is_wild)))
    span, wilds = loose.stretches[0], loose.wilds_in(loose.stretches[0])
    in_order = sorted(laid.cards, key=lambda placed: span.index(placed.card.number or wilds[placed.position]))
    return replace(laid, cards=tuple(in_order), in_order=laid.complete)
