"""The seats while a replay runs: who plays, who has finished, and whether the game is over."""

import copy
from dataclasses import dataclass, field, replace

from scorer.editions import Tie
from scorer.tenphase.entries import MAX_TOTAL, Join, PlayerId
from scorer.tenphase.handicaps import NO_HANDICAP, Handicap
from scorer.tenphase.rules import LEAST_PLAYERS, Rules
from scorer.tenphase.state import Round

FIRST_ROUND_WITH_FORFEIT = 2


@dataclass
class Tally:
    id: PlayerId
    name: str
    joined: int
    total: int = 0
    done: list[int] = field(default_factory=list)
    finished: int | None = None
    left: int | None = None
    forfeits: bool = False
    won_replay: bool = False
    ahead: int = 0
    """With fixed rounds, by how many phases a latecomer is ahead of the table."""
    handicap: Handicap = NO_HANDICAP
    missed: int = 0
    """With fixed rounds, the highest hands of the rounds since the player left."""


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seats: dict[PlayerId, Tally] = {}
        self.tied: list[PlayerId] = []
        self.rounds_played = 0
        self.last_dealer: PlayerId | None = None
        self.caught_up: dict[tuple[int, PlayerId], Join] = {}

    def copy(self) -> "Table":
        table = copy.copy(self)
        table.seats = {player: replace(seat, done=[*seat.done]) for player, seat in self.seats.items()}
        table.tied, table.caught_up = [*self.tied], dict(self.caught_up)
        return table

    @property
    def playing(self) -> list[Tally]:
        if self.tied:
            return [seat for seat in self.seats.values() if seat.id in self.tied]
        return [seat for seat in self.seats.values() if seat.left is None and seat.finished is None]

    @property
    def finishers(self) -> list[Tally]:
        return [seat for seat in self.seats.values() if seat.finished and seat.left is None]

    @property
    def has_winner(self) -> bool:
        return bool(self.finishers) and not self.tied

    @property
    def rounds_are_up(self) -> bool:
        return self.rules.fixed_rounds and self.rounds_played >= self.rules.goal

    @property
    def over(self) -> bool:
        if self.tied:
            return False
        playing = len(self.playing)
        deserted = playing < LEAST_PLAYERS and playing < len(self.seats)
        return deserted or self.rounds_are_up or len(self.finishers) >= self.rules.finishers

    def rules_for(self, player: PlayerId) -> Rules:
        return self.seats[player].handicap.applied_to(self.rules)

    def open_phases(self, seat: Tally) -> tuple[int, ...]:
        return tuple(number for number in self.rules.track if number not in seat.done)

    def phase_of(self, seat: Tally, declared: int | None) -> int | None:
        if self.tied:
            return seat.done[-1]
        if self.rules.fixed_rounds:
            return self.rules.track[min(self.rounds_played + seat.ahead, self.rules.goal - 1)]
        choices = self.open_phases(seat)
        if self.rules.edition.free_order and len(choices) > 1:
            return declared if declared in choices else None
        return choices[0]

    def left_of(self, player: PlayerId | None) -> PlayerId | None:
        """The next one who plays, clockwise; with no player, the first."""
        order = list(self.seats)
        start = order.index(player) + 1 if player in order else 0
        playing = {seat.id for seat in self.playing}
        return next((other for other in order[start:] + order[:start] if other in playing), None)

    def join(self, entry: Join, name: str) -> None:
        if entry.catches_up:
            entry = self.caught_up[entry.round, entry.player] = self._with_offer(entry)
        if seat := self.seats.get(entry.player):
            if not seat.finished:
                seat.left, seat.forfeits, seat.missed = None, False, 0
                seat.total += entry.missed
            return
        track, fixed = self.rules.track, self.rules.fixed_rounds
        most = self.rounds_played if fixed else self.rules.goal - 1
        done = list(track[: max(0, min(entry.completed, most))])
        ahead = track.index(entry.phase) - self.rounds_played if fixed and entry.phase in track else 0
        self.seats[entry.player] = Tally(
            entry.player, name, entry.round, entry.total, done, ahead=ahead, handicap=entry.handicap
        )

    def _with_offer(self, entry: Join) -> Join:
        """Missing rounds must not pay: a latecomer starts level with the last place."""
        if seat := self.seats.get(entry.player):
            return replace(entry, missed=min(seat.missed, MAX_TOTAL))
        behind = (
            (0 if self.rules.fixed_rounds else -len(seat.done), seat.total)
            for seat in self.playing
            if seat.joined < entry.round
        )
        return replace(entry, total=min(max(behind, default=(0, entry.total))[1], MAX_TOTAL))

    def reorder(self, order: tuple[PlayerId, ...]) -> None:
        self.seats = {player: self.seats[player] for player in (*order, *self.seats) if player in self.seats}

    def leave(self, players: set[PlayerId], number: int) -> None:
        forfeits = number >= FIRST_ROUND_WITH_FORFEIT and not self.has_winner
        for seat in self.seats.values():
            keeps_place = seat.finished and seat.id not in self.tied
            if seat.id in players and seat.left is None and not keeps_place:
                seat.left, seat.forfeits = number, forfeits
        self.tied = [player for player in self.tied if player not in players]
        if len(self.tied) == 1:
            self.tied = []

    def score(self, closed: Round) -> None:
        self.last_dealer = closed.dealer
        if closed.tiebreak:
            for line in closed.lines:
                if line.out:
                    self.seats[line.player].won_replay = True
                    self.tied = []
            return
        had_winner = self.has_winner
        self.rounds_played += 1
        for seat in self.seats.values():
            if seat.left and self.rules.fixed_rounds:
                seat.missed += max((line.points or 0 for line in closed.lines), default=0)
        for line in closed.lines:
            seat = self.seats[line.player]
            seat.total = line.total
            if line.phase and line.completed > len(seat.done):
                seat.done.append(line.phase)
            if len(seat.done) >= self.rules.goal and not self.rules.fixed_rounds:
                seat.finished = closed.number
        if self.finishers and not had_winner and self.rules.edition.tie is Tie.REPLAY:
            lowest = min(seat.total for seat in self.finishers)
            level = [seat.id for seat in self.finishers if seat.total == lowest]
            self.tied = level if len(level) > 1 else []
