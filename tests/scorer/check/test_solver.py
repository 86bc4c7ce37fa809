"""The check against a judge that shares no code with it and simply tries everything."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import pytest

from scorer.cards import SKIP, WILD, Card, Colour, parse_cards
from scorer.check.plays import addition_to, prospect_of
from scorer.check.verdict import Goal, verdict_on
from scorer.editions import RAVENSBURGER_MASTER
from scorer.phases import STANDARD_PHASES, Group, GroupKind, Phase

pytestmark = pytest.mark.slow

INKS = [Colour.RED, Colour.BLUE, Colour.GREEN]
RAINBOW = [*INKS, Colour.YELLOW]
LOW, HIGH = parse_cards("W1-6 W7-12")
CAN_BE = {WILD: set(range(1, 13)), LOW: set(range(1, 7)), HIGH: set(range(7, 13)), SKIP: set()}


def is_group(cards, group, number_in_each):
    plain = [card for card in cards if card not in CAN_BE]
    if SKIP in cards or len(cards) < group.size or (number_in_each and not plain):
        return False
    if "colour" in group.kind and len({card.colour for card in plain}) > 1:
        return False
    if group.no_wilds and plain != list(cards):
        return False
    if "rainbow" in group.kind and (len(cards) > 4 or len({card.colour for card in plain}) < len(plain)):
        return False
    choices = sorted((CAN_BE.get(card, {card.rank}) for card in cards), key=len)
    if "run" in group.kind:
        starts = range(12 if group.wraps else 13 - len(cards)) if len(cards) <= 12 else ()
        return any(fill({(start + n) % 12 + 1 for n in range(len(cards))}, choices) for start in starts)
    even, odd = set(range(2, 13, 2)), set(range(1, 13, 2))
    allowed = {
        "set": [{number} for number in range(1, 13)],
        "colour": [even | odd],
        "even": [even],
        "odd": [odd],
        "even-or-odd": [even, odd],
    }[shape_of(group)]
    return any(all(numbers & each for each in choices) for numbers in allowed)


def shape_of(group):
    return group.kind.removeprefix("colour-").removeprefix("rainbow-")


def fill(places, choices):
    """The choosiest card first. Any place will do for it, since two cards' choices nest or are apart."""
    for each in choices:
        if not places & each:
            return False
        places = places - {min(places & each)}
    return True


def any_grouping_works(cards, groups, number_in_each):
    @cache
    def fits(taken, group):
        return is_group([cards[at] for at in taken], group, number_in_each)

    @cache
    def works(left, done):
        if done == len(groups) - 1:
            return fits(left, groups[done])
        spare = len(left) - sum(group.size for group in groups[done:])
        return any(
            fits(taken, groups[done]) and works(tuple(at for at in left if at not in taken), done + 1)
            for size in range(groups[done].size, groups[done].size + spare + 1)
            for taken in combinations(left, size)
        )

    return not set(cards) <= set(CAN_BE) and works(tuple(range(len(cards))), 0)


def this_grouping_works(rows, groups, number_in_each):
    return (
        len(rows) == len(groups)
        and any(card not in CAN_BE for row in rows for card in row)
        and any(
            all(is_group(row, group, number_in_each) for row, group in zip(order, groups, strict=True))
            for order in permutations(rows)
        )
    )


def some_phase(rng):
    count = rng.randint(1, 5)
    kinds, no_wilds = rng.choices([*GroupKind, *[GroupKind.RAINBOW_SET] * 2], k=count), rng.random() < 0.2
    sizes = [rng.randint(2, min(10 // count, 4 if "rainbow" in kind else 10)) for kind in kinds]
    own = Phase(tuple(Group(*each, no_wilds=no_wilds) for each in zip(kinds, sizes, strict=True)))
    phase = rng.choice([rng.choice(STANDARD_PHASES + RAVENSBURGER_MASTER.phases), own])
    return phase.wrapping() if rng.random() < 0.3 else phase


def nearly(rng, phase):
    """Rows that start out right and are then spoilt a little, so that both verdicts are common."""
    rows, wild_share = [], rng.choice([0, 0.15, 0.4, 0.9])
    has_jokers = rng.random() < 0.4

    def wild_for(card):
        fitting, other = (LOW, HIGH) if card.rank < 7 else (HIGH, LOW)
        return rng.choice([fitting] * 6 + [other, WILD]) if has_jokers else WILD

    for group in phase.groups:
        size = group.size + (rng.random() < 0.3 / len(phase.groups)) * rng.randint(1, 3)
        start, ink = rng.randint(1, 12 if group.wraps else max(1, 14 - size)), rng.choice(INKS)
        numbers = {
            "set": [min(start, 12)] * size,
            "colour": rng.choices(range(1, 13), k=size),
            "even": rng.choices(range(2, 13, 2), k=size),
            "odd": rng.choices(range(1, 13, 2), k=size),
            "even-or-odd": rng.choices(range(1 + start % 2, 13, 2), k=size),
        }.get(shape_of(group), [(start + step - 1) % 12 + 1 for step in range(size)])
        cards = [Card(number, ink if "colour" in group.kind else rng.choice(INKS)) for number in numbers]
        if "rainbow" in group.kind:
            cards = [Card(card.rank, RAINBOW[(start + at) % 4]) for at, card in enumerate(cards)]
        rows.append([wild_for(card) if rng.random() < wild_share else card for card in cards])
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        row, other = rng.choice(rows), Card(rng.randint(1, 12), rng.choice(INKS))
        taken = [row.pop(rng.randrange(len(row)))] if len(row) > 1 and rng.random() < 0.7 else []
        rng.choice(rows).extend(rng.choice([taken, taken, [other], [other], [WILD], [SKIP], []]))
    if rng.random() < 0.5:
        rows = [rng.sample(row, len(row)) for row in rng.sample(rows, len(rows))]
    return rows


@pytest.mark.parametrize("seed", range(4))
def test_the_check_agrees_with_trying_every_grouping(seed):
    rng, verdicts = random.Random(seed), []
    for _ in range(200):
        phase, strict = some_phase(rng), rng.random() < 0.5
        rows, goal = nearly(rng, phase), Goal([phase], 1, strict)
        cards = [card for row in rows for card in row]
        if len(cards) > 13:
            continue
        possible = any_grouping_works(cards, phase.groups, strict)
        for clusters, as_grouped, expected in [
            ([rng.sample(cards, len(cards))], False, possible),
            (rows, False, possible),
            (rows, True, this_grouping_works(rows, phase.groups, strict)),
        ]:
            verdict = verdict_on(clusters, goal, as_grouped=as_grouped)
            assert verdict.valid == expected, (phase, clusters, strict, as_grouped)
            regrouped = (
                one.reason.values["groups"] for one in verdict.faults if one.reason.code == "regroup"
            )
            shown = verdict.groups if verdict.valid else next(regrouped, ())
            assert bool(shown) == possible
            if shown:
                assert_is_a_true_phase(shown, len(cards), phase, strict)
            verdicts.append(verdict.valid)
    assert 0.25 < sum(verdicts) / len(verdicts) < 0.75


def assert_is_a_true_phase(shown, card_count, phase, strict):
    assert sorted(placed.position for laid in shown for placed in laid.cards) == list(range(card_count))
    assert this_grouping_works(
        [[placed.card for placed in laid.cards] for laid in shown], phase.groups, strict
    )
    for laid in shown:
        cards = [placed.card for placed in laid.cards]
        for card in (*CAN_BE, Card(card_count % 12 + 1, INKS[0])):
            fits = is_group([*cards, card], laid.group, strict)
            assert fits or addition_to(laid, card).fault
            assert laid.spans or fits == (not addition_to(laid, card).fault)
        if "rainbow" in laid.group.kind:
            continue  # Its openings and wilds name no colour.
        for opening in laid.openings:
            for number in opening.numbers:
                assert is_group([*cards, Card(number, opening.colour)], laid.group, strict)
        for position, numbers in laid.stands_for.items():
            others = [placed.card for placed in laid.cards if placed.position != position]
            assert numbers
            assert all(is_group([*others, Card(n, laid.colour)], laid.group, strict) for n in numbers)


def fewest_lacking(hand, groups, number_in_each):
    """A card that is lacking can be any, so a wild stands in for it, and counts as a number card."""

    @cache
    def fits(taken, group):
        lacking = group.size - len(taken)
        cards = [hand[at] for at in taken]
        if group.no_wilds and set(cards) & set(CAN_BE):
            return False
        return is_group(
            [*cards, *[WILD] * lacking], replace(group, no_wilds=False), number_in_each and not lacking
        )

    @cache
    def fewest(left, done, has_number):
        if done == len(groups):
            return 0 if has_number else 99
        size = groups[done].size
        return min(
            size
            - len(taken)
            + fewest(
                tuple(at for at in left if at not in taken),
                done + 1,
                has_number or len(taken) < size or any(hand[at] not in CAN_BE for at in taken),
            )
            for count in range(size + 1)
            for taken in combinations(left, count)
            if fits(taken, groups[done])
        )

    return fewest(tuple(range(len(hand))), 0, False)


@pytest.mark.parametrize("seed", range(2))
def test_what_a_hand_lacks_agrees_with_trying_every_pick(seed):
    rng, lacks = random.Random(seed), []
    for _ in range(40):
        phase, strict = some_phase(rng), rng.random() < 0.5
        cards = [card for row in nearly(rng, phase) for card in row]
        cards += [Card(rng.randint(1, 12), rng.choice(INKS)) for _ in range(max(1, 11 - len(cards)))]
        hand = rng.sample(cards, rng.randint(8, 10))
        prospect = prospect_of(hand, Goal([phase], 1, strict, (WILD, LOW, HIGH)))
        assert prospect.lacking == fewest_lacking(hand, phase.groups, strict), (phase, hand, strict)
        shown = [placed for laid in prospect.groups for placed in laid.cards]
        assert len({placed.position for placed in shown if hand[placed.position] == placed.card}) == len(
            shown
        )
        assert len(shown) == phase.size - prospect.lacking, (phase, hand, strict)
        if prospect.can_lay:
            rows = [[placed.card for placed in laid.cards] for laid in prospect.groups]
            assert this_grouping_works(rows, phase.groups, strict)
        elif prospect.lacking == 1:
            card = rng.choice([Card(rng.randint(1, 12), rng.choice(INKS)), LOW, prospect.completed_by[0]])
            card = Card(card.rank, card.colour or INKS[0]) if card.number else card
            named = card in prospect.completed_by or Card(card.rank) in prospect.completed_by
            assert named == (not fewest_lacking([*hand, card], phase.groups, strict)), (phase, hand, card)
        lacks.append(min(prospect.lacking, 2))
    assert set(lacks) == {0, 1, 2}
