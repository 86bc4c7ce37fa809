"""What a table enters. A later entry about the same thing replaces the earlier one: that is an edit."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from scorer.names import clean_name
from scorer.phases import PhaseList
from scorer.reasons import Code, RuleError
from scorer.tenphase.hands import Held
from scorer.tenphase.rules import NO_HANDICAP, Handicap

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


@dataclass
class RoundEntries:
    joins: dict[PlayerId, Join] = field(default_factory=dict)
    leaves: set[PlayerId] = field(default_factory=set)
    order: tuple[PlayerId, ...] = ()
    dealer: PlayerId | None = None
    declared: dict[PlayerId, int] = field(default_factory=dict)
    marked: set[PlayerId] = field(default_factory=set)
    hands: dict[PlayerId, Hand] = field(default_factory=dict)
    close: Close | None = None
    goal: int | None = None
    mercy: int | None = None
    lists: dict[PlayerId, PhaseList | None] = field(default_factory=dict)
    moves: dict[PlayerId, int] = field(default_factory=dict)

    def copy(self) -> "RoundEntries":
        parts: dict[str, Any] = {
            name: part.copy() for name, part in vars(self).items() if isinstance(part, dict | set)
        }
        return replace(self, **parts)


class Log:
    """The entries sorted by round. Of several about the same thing, only the last stands."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.names: dict[PlayerId, str] = {}
        self.rounds: defaultdict[int, RoundEntries] = defaultdict(RoundEntries)
        self.stopped = False
        self.final_scores: dict[PlayerId, FinalScore] = {}
        for entry in entries:
            self._enter(entry)

    def onward(self, number: int, entries: Iterable[Entry] = ()) -> "Log":
        """A copy that has the rounds from this one on, and these entries too."""
        log = Log(())
        log.names, log.stopped = dict(self.names), self.stopped
        log.rounds.update({at: entered.copy() for at, entered in self.rounds.items() if at >= number})
        for entry in entries:
            log._enter(entry)
        return log

    def _enter(self, entry: Entry) -> None:
        if isinstance(entry, FinishBy):
            return
        if isinstance(entry, Stop):
            self.stopped = entry.stopped
            return
        if isinstance(entry, FinalScore):
            self.final_scores[entry.player] = entry
            return
        if isinstance(entry, Rename):
            if entry.player in self.names:
                self.names[entry.player] = entry.name
            return
        entered = self.rounds[entry.round]
        match entry:
            case Hand():
                entered.hands[entry.player] = entry
            case Close():
                entered.close = entry
            case ClearHand():
                entered.hands.pop(entry.player, None)
            case Declare():
                entered.declared[entry.player] = entry.phase
            case MarkLaid(laid=True):
                entered.marked.add(entry.player)
            case MarkLaid():
                entered.marked.discard(entry.player)
            case Join():
                self.names[entry.player] = entry.name
                entered.joins[entry.player] = entry
                entered.leaves.discard(entry.player)
            case SetStart() if entry.player in entered.joins:
                entered.joins[entry.player] = entry.applied_to(entered.joins[entry.player])
            case ClearJoin():
                entered.joins.pop(entry.player, None)
                if not any(entry.player in other.joins for other in self.rounds.values()):
                    self.names.pop(entry.player, None)
            case SetGoal():
                entered.goal = entry.phases
            case SetMercy():
                entered.mercy = entry.rounds
            case SetList():
                entered.lists[entry.player] = entry.own_list
            case MoveOn():
                entered.moves[entry.player] = entry.phases
            case Leave():
                entered.leaves.add(entry.player)
            case Seat():
                entered.order = entry.order or entered.order
                entered.dealer = entered.dealer if entry.dealer is None else entry.dealer
