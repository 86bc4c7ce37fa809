"""What a phase asks for, and the ten phases of the box."""

from dataclasses import dataclass
from enum import StrEnum


class GroupKind(StrEnum):
    SET = "set"
    RUN = "run"
    COLOUR = "colour"
    COLOUR_RUN = "colour-run"
    EVEN = "even"
    ODD = "odd"


@dataclass(frozen=True)
class Group:
    kind: GroupKind
    size: int


@dataclass(frozen=True)
class Phase:
    groups: tuple[Group, ...]

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)


def _phase(*groups: tuple[GroupKind, int]) -> Phase:
    return Phase(tuple(Group(kind, size) for kind, size in groups))


STANDARD_PHASES = (
    _phase((GroupKind.SET, 3), (GroupKind.SET, 3)),
    _phase((GroupKind.SET, 3), (GroupKind.RUN, 4)),
    _phase((GroupKind.SET, 4), (GroupKind.RUN, 4)),
    _phase((GroupKind.RUN, 7)),
    _phase((GroupKind.RUN, 8)),
    _phase((GroupKind.RUN, 9)),
    _phase((GroupKind.SET, 4), (GroupKind.SET, 4)),
    _phase((GroupKind.COLOUR, 7)),
    _phase((GroupKind.SET, 5), (GroupKind.SET, 2)),
    _phase((GroupKind.SET, 5), (GroupKind.SET, 3)),
)
