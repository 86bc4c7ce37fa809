"""What a replay gives: everything that a screen shows of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from scorer.phases import Phase
from scorer.reasons import Code, Reason, RuleError
from scorer.tenphase.entries import MAX_ROUNDS, Entry, FinalScore, FinishBy, Hand, Join, PlayerId, Stop
from scorer.tenphase.rules import NO_HANDICAP, Handicap, Rules


class Status(StrEnum):
    PLAYING = "playing"
    TIEBREAK = "tiebreak"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Question:
    """Something about a round that cannot be, or is still to be said."""

    reason: Reason
    round: int
    player: PlayerId | None = None
    overridable: bool = True
    blocking: bool = True
    """The round cannot close while it stands."""


@dataclass(frozen=True, slots=True)
class Change:
    """What was changed in mid-game, from this round on."""

    reason: Reason
    round: int
    player: PlayerId | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """One player in one round."""

    player: PlayerId
    name: str
    phase: int | None
    """None until it is declared, and in a round that does not count."""
    hand: Hand | None
    out: bool = False
    laid: bool | None = None
    """None while nothing decides it; never None for a hand in a closed round that counts."""
    marked: bool = False
    total: int = 0
    """With this hand; while the round is open, what closing it would give."""
    completed: int = 0
    needs: Phase | None = None
    """What the phase asked of this player in this round."""

    @property
    def points(self) -> int | None:
        return self.hand.held.points if self.hand else None


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    lines: tuple[Line, ...]
    """Those who play it, in seat order."""
    closed: bool
    tiebreak: bool = False
    dealer: PlayerId | None = None
    starter: PlayerId | None = None
    questions: tuple[Question, ...] = ()
    missing: tuple[Line, ...] = ()
    """Those whose hand is still needed. A tie-break needs only who went out."""
    uncounted: tuple[Line, ...] = ()
    """Hands that an edit has left over, of players who no longer play this round."""
    places: Mapping[PlayerId, int] = field(default_factory=dict, hash=False)
    """How everyone stood after it. Empty unless it is closed and counts."""

    def line(self, player: PlayerId) -> Line | None:
        return next((line for line in self.lines if line.player == player), None)

    @property
    def begun(self) -> bool:
        """Whether anything that was entered shows that the cards are dealt."""
        return any(line.hand or line.marked for line in self.lines)

    @property
    def past_limit(self) -> bool:
        return self.number > MAX_ROUNDS

    @property
    def out(self) -> Line | None:
        return next((line for line in self.lines if line.out), None)

    @property
    def ready(self) -> bool:
        """Whether it can close as it stands."""
        return not self.missing and not any(question.blocking for question in self.questions)


@dataclass(frozen=True, slots=True)
class Player:
    """Where a player stands after the closed rounds."""

    id: PlayerId
    name: str
    total: int
    done: tuple[int, ...]
    """The numbers of the completed phases, in the order in which they were laid."""
    place: int
    """Shared places are equal. Until the game is finished, it is the standing so far."""
    phase: int | None = None
    """In the open round. None where the player sits it out or has yet to declare."""
    open_phases: tuple[int, ...] = ()
    tokens: int | None = None
    """None until a game for tokens is finished."""
    joined: int = 1
    finished: int | None = None
    """The round in which the last phase was laid."""
    left: int | None = None
    """The round in which the player left."""
    forfeits: bool = False
    waits: bool = False
    """Has a seat from the next deal on."""
    handicap: Handicap = NO_HANDICAP
    leaves: bool = False
    """Has a hand in the open round, and leaves after it."""
    missed: int = 0
    """With fixed rounds, the points on offer for coming back."""
    helped: bool = False
    """Has had a handicap, or was moved on."""
    tries: int = 0
    """The rounds in a row on one phase without laying it."""

    @property
    def completed(self) -> int:
        return len(self.done)


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    """As agreed before the first deal."""
    entries: tuple[Entry, ...]
    names: Mapping[PlayerId, str] = field(hash=False)
    """Of all who have joined, even for a round that an edit has cut off."""
    status: Status
    players: tuple[Player, ...]
    """In seat order, with those who have left."""
    winners: tuple[Player, ...]
    """Known before the end where the table plays on for places. None if no round was ever closed."""
    why: Reason | None
    rounds: tuple[Round, ...] = ()
    """The closed rounds that count."""
    current: Round | None = None
    """None once the game is finished."""
    surplus: tuple[Round, ...] = ()
    """Rounds after the end. They are kept, and count again if an edit moves the end."""
    cut_short: bool = False
    bookmark: object = field(default=None, compare=False, repr=False)
    """Where the replay can go on from. Only `replay` looks inside."""
    caught_up: Mapping[tuple[int, PlayerId], Join] = field(default_factory=dict, compare=False, repr=False)
    """Each join that left its points to the replay, with those points, by round and player."""
    changed_rules: Rules | None = None
    changes: tuple[Change, ...] = ()
    """Also those that wait for the round after the open one."""

    @property
    def in_force(self) -> Rules:
        """The rules with the goal and the mercy that hold now."""
        return self.changed_rules or self.rules

    @property
    def finish_by(self) -> int | None:
        return next((one.time for one in reversed(self.entries) if isinstance(one, FinishBy)), None)

    def player(self, player: PlayerId) -> Player:
        for candidate in self.players:
            if candidate.id == player:
                return candidate
        raise RuleError(Code.UNKNOWN_PLAYER)

    def rules_for(self, player: PlayerId) -> Rules:
        """The rules in force, with this player's own phases where they have an easier list."""
        return self.player(player).handicap.applied_to(self.in_force)

    def round(self, number: int) -> Round:
        if 0 < number <= len(self.rounds):
            return self.rounds[number - 1]
        for candidate in (self.current, *self.surplus):
            if candidate and candidate.number == number:
                return candidate
        raise RuleError(Code.UNKNOWN_ROUND, round=number)

    @property
    def just_closed(self) -> Round | None:
        """The last round, until something is entered in the next."""
        begun = not self.current or self.current.begun
        return self.rounds[-1] if self.rounds and not begun else None

    @property
    def final_scores(self) -> tuple[FinalScore, ...]:
        """Empty unless they are all that was kept of the game."""
        return () if self.rounds else tuple(one for one in self.entries if isinstance(one, FinalScore))

    @property
    def stopped(self) -> bool:
        return next((entry.stopped for entry in reversed(self.entries) if isinstance(entry, Stop)), False)

    @property
    def ranking(self) -> tuple[Player, ...]:
        return tuple(sorted(self.players, key=lambda player: player.place))

    @property
    def questions(self) -> tuple[Question, ...]:
        """What stands open about closed rounds, as an edit can leave it."""
        return tuple(question for closed in self.rounds for question in closed.questions)

    @property
    def notes(self) -> tuple[Reason, ...]:
        edition = self.rules.edition
        if sum(player.left is None for player in self.players) > edition.most_players:
            return (Reason(Code.MORE_PLAYERS, {"edition": edition.title, "most": edition.most_players}),)
        return ()
