"""Cards that make a phase, and puzzles that may or may not, for those who learn the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice

from scorer.cards import NUMBERS, SKIP, Card, Colour
from scorer.check.verdict import Goal, Verdict, verdict_on
from scorer.editions import MATTEL_2018, Edition
from scorer.phases import COLOURED, RUNS, SETS, Group, GroupKind, Phase

Groups = tuple[tuple[Card, ...], ...]

_ANY = (2, 9, 5, 12, 7, 1, 10, 4, 8, 11)
_ALIKE = (7, 4, 9, 2, 5)


@dataclass(frozen=True)
class Puzzle:
    goal: Goal
    groups: Groups
    verdict: Verdict


def inks_of(edition: Edition) -> tuple[Colour, ...]:
    return MATTEL_2018.inks if edition.ordinary_cards else edition.inks or MATTEL_2018.inks


@lru_cache(maxsize=256)
def example(phase: Phase, edition: Edition, variant: int = 0) -> Groups:
    """Cards that make the phase. Another `variant` has other numbers and inks."""
    inks = inks_of(edition)
    return tuple(_cards(group, turn, inks) for turn, group in enumerate(phase.groups, 2 * variant))


def _cards(group: Group, turn: int, inks: Sequence[Colour]) -> tuple[Card, ...]:
    numbers: Sequence[int]
    if group.kind in SETS:
        numbers = [_ALIKE[turn % len(_ALIKE)]]
    elif group.kind in RUNS:
        numbers = NUMBERS[(2 + turn) % (len(NUMBERS) - group.size + 1) :]
    elif group.kind is GroupKind.COLOUR:
        numbers = _ANY[turn:] + _ANY[:turn]
    else:
        numbers = (3, 9, 1, 7, 11, 5) if group.kind is GroupKind.ODD else (4, 10, 2, 8, 12, 6)
    return tuple(
        Card(number, inks[(turn + place * (group.kind not in COLOURED)) % len(inks)])
        for place, number in enumerate(islice(cycle(numbers), group.size))
    )


def puzzles(goals: Sequence[Goal], edition: Edition) -> Iterator[Puzzle]:
    """A puzzle for each of three goals: a card that is just off, a wild, and a skip."""
    for variant, goal in enumerate(islice(cycle(goals), 3), 1):
        *others, (*kept, last) = example(goal.phase, edition, variant)
        near = sorted(NUMBERS, key=lambda number: abs(number - (last.number or 0) - 0.4))
        candidates = (
            [Card(number, ink) for number in near for ink in inks_of(edition)],
            [wild for wild in goal.wilds if last.number in wild.stands_for],
            [SKIP],
        )[variant - 1]
        swapped = ((*others, (*kept, card)) for card in candidates)
        judged = (Puzzle(goal, groups, verdict_on(groups, goal, as_grouped=True)) for groups in swapped)
        yield next(one for one in judged if variant > 1 or not one.verdict.valid)
