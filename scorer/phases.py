"""What a phase asks for, its notation (`set3+run4`), and lists of phases: the box's, ours and a table's."""

import re
import sys
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations_with_replacement
from random import Random

from scorer.cards import NUMBERS, Card
from scorer.names import clean_name
from scorer.reasons import Code, RuleError

MAX_PHASES = 100
MAX_GROUPS = 5
SMALLEST_GROUP = 2
MAX_PHASE_CARDS = 10
"""The usual hand, since a list is saved apart from any edition."""
RAINBOW = 4
"""The colours of a deck."""
NO_WILDS = "no-wilds"


class GroupKind(StrEnum):
    SET = "set"
    RUN = "run"
    COLOUR = "colour"
    COLOUR_RUN = "colour-run"
    EVEN = "even"
    ODD = "odd"
    EVEN_OR_ODD = "even-or-odd"
    COLOUR_EVEN_OR_ODD = "colour-even-or-odd"
    COLOUR_SET = "colour-set"
    RAINBOW_SET = "rainbow-set"


SETS = frozenset({GroupKind.SET, GroupKind.COLOUR_SET, GroupKind.RAINBOW_SET})
RUNS = frozenset({GroupKind.RUN, GroupKind.COLOUR_RUN})
COLOURED = frozenset(kind for kind in GroupKind if kind.startswith("colour"))
NEED_COLOURS = COLOURED | {GroupKind.RAINBOW_SET}
PARITY = {
    GroupKind.EVEN: (0,),
    GroupKind.ODD: (1,),
    GroupKind.EVEN_OR_ODD: (0, 1),
    GroupKind.COLOUR_EVEN_OR_ODD: (0, 1),
}
"""The kinds whose numbers all leave one remainder when halved, with the remainders to choose from."""


@dataclass(frozen=True)
class Group:
    kind: GroupKind
    size: int
    wraps: bool = False
    """Whether 1 follows 12 in a run. It comes from a house rule, and is no part of the notation."""
    no_wilds: bool = False
    """The same for all groups of a phase."""

    @property
    def most(self) -> int:
        """How many cards it can grow to."""
        if self.kind is GroupKind.RAINBOW_SET:
            return RAINBOW
        return len(NUMBERS) if self.kind in RUNS else sys.maxsize

    def bars(self, card: Card) -> bool:
        return card.is_action or (self.no_wilds and card.is_wild)


@dataclass(frozen=True)
class Phase:
    groups: tuple[Group, ...]

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @property
    def has_colour(self) -> bool:
        return any(group.kind in NEED_COLOURS for group in self.groups)

    @property
    def no_wilds(self) -> bool:
        return any(group.no_wilds for group in self.groups)

    def bars(self, card: Card) -> bool:
        return any(group.bars(card) for group in self.groups)

    def wrapping(self) -> "Phase":
        return Phase(tuple(replace(group, wraps=group.kind in RUNS) for group in self.groups))

    @classmethod
    def parse(cls, text: str) -> "Phase":
        groups = []
        words = "".join(text.lower().split()).replace("color", "colour").split("+")
        for word in [word for word in words if word != NO_WILDS] or words:
            match = re.fullmatch(rf"({'|'.join(GroupKind)})([0-9]{{1,2}})", word)
            if not match:
                raise RuleError(Code.UNKNOWN_GROUP, text=word)
            groups.append(Group(GroupKind(match[1]), int(match[2]), no_wilds=NO_WILDS in words))
        return cls(tuple(groups))

    def __str__(self) -> str:
        groups = "+".join(f"{group.kind}{group.size}" for group in self.groups)
        return f"{groups}+{NO_WILDS}" if self.no_wilds else groups


@dataclass(frozen=True)
class PhaseList:
    """A table's own phases. One that exists can be played."""

    name: str
    phases: tuple[Phase, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))
        if not 1 <= len(self.phases) <= MAX_PHASES:
            raise RuleError(Code.LIST_LENGTH, most=MAX_PHASES)
        for number, phase in enumerate(self.phases, 1):
            if not 1 <= len(phase.groups) <= MAX_GROUPS:
                raise RuleError(Code.LIST_GROUPS, phase=number, most=MAX_GROUPS)
            if any(group.size < SMALLEST_GROUP for group in phase.groups):
                raise RuleError(Code.LIST_GROUP_SMALL, phase=number, least=SMALLEST_GROUP)
            if phase.size > MAX_PHASE_CARDS:
                raise RuleError(Code.LIST_CARDS, phase=number, count=phase.size, most=MAX_PHASE_CARDS)
            if any(group.size > group.most for group in phase.groups):
                raise RuleError(Code.LIST_RAINBOW, phase=number, most=RAINBOW)


def parse_phases(text: str) -> tuple[Phase, ...]:
    return tuple(map(Phase.parse, text.split()))


STANDARD_PHASES = parse_phases(
    "set3+set3 set3+run4 set4+run4 run7 run8 run9 set4+set4 colour7 set5+set2 set5+set3"
)


READY_LISTS = {
    "children": parse_phases("set2+set2 run3 colour4 set3 set2+run3 run4 colour5 set3+set2 run5 set3+set3"),
    "short": parse_phases("set3+set3 set3+run4 colour6 run7 set4+set3"),
    "hard": parse_phases(
        "set3+run5 even-or-odd9 set3+set3+set3 colour-run4+set3 run9 colour8 colour-even-or-odd5+set3 "
        "set4+run6 colour-run6 set5+set5"
    ),
}

_SIZES = {
    GroupKind.SET: range(2, 6),
    GroupKind.RUN: range(3, 10),
    GroupKind.COLOUR: range(4, 8),
    GroupKind.COLOUR_RUN: range(3, 6),
    GroupKind.EVEN: range(4, 9),
    GroupKind.ODD: range(4, 9),
    GroupKind.EVEN_OR_ODD: range(6, 10),
    GroupKind.COLOUR_EVEN_OR_ODD: range(3, 6),
    GroupKind.COLOUR_SET: range(2, 3),
}
"""From what takes some effort to what the deck's number cards still make easily: it has two of each."""
_CARDS_IN_PHASE = (5, 6, 6, 7, 7, 8, 8, 8, 9, 9)
_GROUPS_IN_PHASE = (1, 2, 2, 2, 3)


def surprise(chance: Random) -> tuple[Phase, ...]:
    """Ten different phases that grow. Every edition's deck can make each without a wild."""
    groups = [Group(kind, size) for kind, sizes in _SIZES.items() for size in sizes]
    phases: list[Phase] = []
    for size in _CARDS_IN_PHASE:
        count = min(chance.choice(_GROUPS_IN_PHASE), size // 2)
        fitting = [
            phase
            for phase in map(Phase, combinations_with_replacement(groups, count))
            if phase.size == size and phase not in phases
            if sum(group.kind in COLOURED for group in phase.groups) <= 1
        ]
        phases.append(chance.choice(fitting))
    return tuple(phases)
