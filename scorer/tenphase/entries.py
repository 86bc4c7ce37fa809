"""What a table enters. A later entry about the same thing replaces the earlier one: that is an edit."""

from dataclasses import dataclass, replace

from scorer.names import clean_name
from scorer.phases import PhaseList
from scorer.reasons import Code, RuleError
from scorer.tenphase.handicaps import NO_HANDICAP, Handicap
from scorer.tenphase.holdings import Held

MAX_ROUNDS = 500
MAX_TOTAL = 100_000

PlayerId = int


@dataclass(frozen=True, slots=True)
class Join:
    """Takes a seat from this round on, which may be the one after the open round.

    Whoever comes back does so under the same id, and goes on from their own standing, plus `missed`.
    """

    player: PlayerId
    name: str
    round: int = 1
    completed: int = 0
    total: int = 0
    phase: int | None = None
    """With fixed rounds, where `completed` does not tell it. None is the phase of the round."""
    handicap: Handicap = NO_HANDICAP
    missed: int = 0
    """With fixed rounds, the points of somebody who comes back for the rounds without them."""
    catches_up: bool = False
    """The replay works `total` or `missed` out, from the rounds before this one."""

    def __post_init__(self) -> None:
        if 0 <= self.completed < self.handicap.head_start:
            object.__setattr__(self, "completed", self.handicap.head_start)
        object.__setattr__(self, "name", clean_name(self.name))
        if not (0 <= self.total <= MAX_TOTAL and 0 <= self.missed <= MAX_TOTAL):
            raise RuleError(Code.POINTS_RANGE, most=MAX_TOTAL)


@dataclass(frozen=True, slots=True)
class SetStart:
    """Corrects what a player started with, in the round in which they joined."""

    round: int
    player: PlayerId
    completed: int
    total: int
    phase: int | None = None

    def applied_to(self, join: Join) -> Join:
        handicap = (
            replace(join.handicap, head_start=self.completed) if join.handicap.head_start else join.handicap
        )
        join = replace(join, completed=self.completed, handicap=handicap)
        return replace(join, total=self.total, phase=self.phase, catches_up=False)


@dataclass(frozen=True, slots=True)
class ClearJoin:
    """Takes back a seat for the round after the open one."""

    round: int
    player: PlayerId


@dataclass(frozen=True, slots=True)
class Leave:
    """Leaves during this round. A hand that is already entered for it still counts."""

    round: int
    player: PlayerId


@dataclass(frozen=True, slots=True)
class Rename:
    player: PlayerId
    name: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))


@dataclass(frozen=True, slots=True)
class Seat:
    """The clockwise order from this round on, or who deals it, or both."""

    round: int
    order: tuple[PlayerId, ...] = ()
    dealer: PlayerId | None = None


@dataclass(frozen=True, slots=True)
class Declare:
    round: int
    player: PlayerId
    phase: int


@dataclass(frozen=True, slots=True)
class MarkLaid:
    round: int
    player: PlayerId
    laid: bool = True
    """False takes the mark back."""


@dataclass(frozen=True, slots=True)
class Hand:
    round: int
    player: PlayerId
    held: Held
    laid: bool | None = None
    """None: it follows from the hand."""
    override: bool = False
    """The table has seen the questions about this hand and stands by it."""
    photo: str | None = None
    """The store's name for the photo of this hand."""

    def __post_init__(self) -> None:
        if self.held.out and self.laid is False:
            raise RuleError(Code.OUT_NOT_LAID)


@dataclass(frozen=True, slots=True)
class ClearHand:
    round: int
    player: PlayerId


@dataclass(frozen=True, slots=True)
class Close:
    round: int
    override: bool = False
    """The round ended although nobody went out."""


@dataclass(frozen=True, slots=True)
class Stop:
    """Ends the game with the last closed round."""

    stopped: bool = True
    """False plays on."""


@dataclass(frozen=True, slots=True)
class FinalScore:
    """How a player ended a game whose rounds were not kept."""

    player: PlayerId
    total: int
    completed: int | None = None
    """None where the phases were not kept either."""
    won: bool = False
    """Was named as a winner."""

    def __post_init__(self) -> None:
        if not 0 <= self.total <= MAX_TOTAL:
            raise RuleError(Code.POINTS_RANGE, most=MAX_TOTAL)


@dataclass(frozen=True, slots=True)
class SetGoal:
    """From this round on, so many phases finish the game."""

    round: int
    phases: int


@dataclass(frozen=True, slots=True)
class SetMercy:
    """From this round on, a player moves on after so many rounds on one phase. 0 is never."""

    round: int
    rounds: int


@dataclass(frozen=True, slots=True)
class SetList:
    """From this round on, the player has an easier list, or with None the table's phases."""

    round: int
    player: PlayerId
    own_list: PhaseList | None = None


@dataclass(frozen=True, slots=True)
class MoveOn:
    """As this round begins, the player passes so many phases without laying them."""

    round: int
    player: PlayerId
    phases: int = 1


@dataclass(frozen=True, slots=True)
class FinishBy:
    """When the table wants to be done, in seconds since 1970. It changes no score, and ends nothing."""

    time: int | None


RuleChange = SetGoal | SetMercy | SetList | MoveOn

Entry = (
    RuleChange
    | FinishBy
    | FinalScore
    | Join
    | SetStart
    | ClearJoin
    | Leave
    | Rename
    | Seat
    | Declare
    | MarkLaid
    | Hand
    | ClearHand
    | Close
    | Stop
)
