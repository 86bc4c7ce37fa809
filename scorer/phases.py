"""What a phase asks for, its notation (`set3+run4`), the ten phases of the box and a table's own lists."""

import re
import sys
from dataclasses import dataclass, replace
from enum import StrEnum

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
