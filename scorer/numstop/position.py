"""Where a game stands after some entries."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from scorer.games import require_players
from scorer.numstop.cards import Sequence
from scorer.numstop.entries import Options, PlayerId
from scorer.reasons import Code, Reason, RuleError


@dataclass(frozen=True, slots=True)
class Seat:
    """A player. `banked` has their points for each round so far, and `turns` counts this round's."""

    player: PlayerId
    banked: tuple[int, ...] = (0,)
    head_start: int = 0
    sequence: Sequence = field(default_factory=Sequence)
    turns: int = 0
    turns_to_miss: int = 0
    present: bool = True

    @property
    def total(self) -> int:
        return self.head_start + sum(self.banked)

    def credited(self, points: int) -> "Seat":
        return replace(self, banked=(*self.banked[:-1], self.banked[-1] + points))


class Cause(Enum):
    TURN = auto()
    INFINI = auto()
    MALUS = auto()


@dataclass(frozen=True, slots=True)
class Go:
    """A player's time to act: their turn, or an interruption of someone's turn."""

    player: PlayerId
    cause: Cause = Cause.TURN
    draws_owed: int = 0
    has_drawn: bool = False
    over: bool = False


@dataclass(frozen=True, slots=True)
class Closed:
    """The sequence that has just ended, banked for `points` or bust."""

    player: PlayerId
    sequence: Sequence
    points: int = 0
    bust: Reason | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """An immutable game state.

    `goes` is a stack: the turn at the bottom, interruptions above it. It is empty once the agreed turns
    are played. `before_handing_on` is the position after a one-card turn's draw, kept until the next
    entry, because that player may still play a special card. `events` is what the last entry brought about.
    """

    options: Options
    seats: tuple[Seat, ...]
    starter: PlayerId
    goes: tuple[Go, ...]
    round: int = 1
    clockwise: bool = True
    closed: Closed | None = None
    before_handing_on: "Position | None" = None
    finished: bool = False
    cut_short: bool = False
    events: tuple[Reason, ...] = ()

    @classmethod
    def start(cls, options: Options, players: Iterable[PlayerId]) -> "Position":
        order = tuple(players)
        require_players(len(order))
        for player in order:
            if order.count(player) > 1:
                raise RuleError(Code.NUMSTOP_ALREADY_PLAYING, player=player)
        return cls(options, tuple(map(Seat, order)), order[0], (Go(order[0]),))

    @property
    def go(self) -> Go | None:
        return self.goes[-1] if self.goes else None

    @property
    def up(self) -> PlayerId | None:
        """Who acts now."""
        return self.goes[-1].player if self.goes else None

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.present)

    @property
    def ranking(self) -> tuple[Seat, ...]:
        """The seats, highest total first. Those who left come last."""
        return tuple(sorted(self.seats, key=lambda seat: (not seat.present, -seat.total)))

    @property
    def abandoned(self) -> bool:
        """Whether the game was stopped before a round had ended or anybody had scored."""
        return self.cut_short and self.round == 1 and not any(seat.banked[0] for seat in self.seats)

    @property
    def mid_turn(self) -> tuple[PlayerId, ...]:
        """Those who have cards from a turn that they have yet to end."""
        if self.options.one_card_turns:
            return ()
        going = (
            go.player for go in self.goes if go.cause is not Cause.MALUS and go.has_drawn and not go.over
        )
        return tuple(player for player in dict.fromkeys(going) if self.seat(player).sequence.cards)

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        if not self.finished or self.abandoned:
            return ()
        return tuple(seat.player for seat in self.present if self.place(seat) == 1)

    def place(self, seat: Seat) -> int:
        return 1 + sum(other.total > seat.total for other in self.present)

    def worth(self, sequence: Sequence) -> int:
        return sequence.points(joker_first=self.options.joker_first)

    def seat(self, player: PlayerId) -> Seat:
        """The seat of someone who is in the game now."""
        for seat in self.seats:
            if seat.player == player and seat.present:
                return seat
        raise RuleError(Code.NUMSTOP_NOT_PLAYING, player=player)

    def with_seat(self, seat: Seat) -> "Position":
        return replace(self, seats=tuple(seat if old.player == seat.player else old for old in self.seats))

    def with_sequence(self, player: PlayerId, sequence: Sequence) -> "Position":
        return self.with_seat(replace(self.seat(player), sequence=sequence))

    def noting(self, code: Code, **values: object) -> "Position":
        return replace(self, events=(*self.events, Reason(code, values)))
