"""The standings while a replay runs: who plays and has finished, the tie-break, places, and tokens."""

import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from scorer.editions import Tie
from scorer.games import LEAST_PLAYERS
from scorer.reasons import Code, Reason
from scorer.tenphase.entries import MAX_TOTAL, Join, PlayerId, RoundEntries
from scorer.tenphase.rules import NO_HANDICAP, Handicap, Rules
from scorer.tenphase.state import Change, Round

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
    helped: bool = False
    stuck_on: int | None = None
    tries: int = 0
    """The rounds in a row on that phase without laying it."""


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seats: dict[PlayerId, Tally] = {}
        self.tied: list[PlayerId] = []
        self.rounds_played = 0
        self.last_dealer: PlayerId | None = None
        self.caught_up: dict[tuple[int, PlayerId], Join] = {}
        self.changes: tuple[Change, ...] = ()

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

    def amend(self, number: int, entered: RoundEntries, foreseen: bool = False) -> None:
        """Applies the changes that hold from this round on. None of them finishes a player's phases.

        Who gets mercy cannot be `foreseen` while the round before is open.
        """
        if entered.goal is not None and not self.finishers:
            done = max((len(seat.done) for seat in self.seats.values()), default=0)
            reached = self.rounds_played if self.rules.fixed_rounds else done
            if (goal := min(max(entered.goal, reached + 1), self.rules.longest_goal)) != self.rules.goal:
                self.rules = replace(self.rules, phases=goal)
                self._note(number, Code.OWN_PHASES, count=goal)
        if entered.mercy is not None and entered.mercy != self.rules.mercy:
            self.rules = replace(self.rules, mercy=entered.mercy)
            self._note(number, Code.OWN_MERCY if entered.mercy else Code.CHANGE_NO_MERCY, count=entered.mercy)
        for seat in self.playing:
            if (own_list := entered.lists.get(seat.id, seat.handicap.own_list)) != seat.handicap.own_list:
                seat.handicap, seat.helped = replace(seat.handicap, own_list=own_list), True
                code = Code.CHANGE_LIST if own_list else Code.CHANGE_NO_LIST
                self._note(number, code, seat, text=own_list and own_list.name)
            phase = seat.stuck_on
            if not foreseen and 0 < self.rules.mercy <= seat.tries and self._move_on(seat):
                self._note(number, Code.CHANGE_BY_MERCY, seat, phase=phase)
            if moved := sum(self._move_on(seat) for _ in range(entered.moves.get(seat.id, 0))):
                self._note(number, Code.CHANGE_MOVED_ON, seat, count=moved)

    def _move_on(self, seat: Tally) -> bool:
        """The last phase must be laid."""
        if self.rules.fixed_rounds or len(seat.done) + 1 >= self.rules.goal:
            return False
        seat.done.append(seat.stuck_on or self.open_phases(seat)[0])
        seat.helped, seat.stuck_on, seat.tries = True, None, 0
        return True

    def _note(self, number: int, code: Code, seat: Tally | None = None, **values: object) -> None:
        reason = Reason(code, values | ({"name": seat.name} if seat else {}))
        self.changes += (Change(reason, number, seat.id if seat else None),)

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
                seat.stuck_on, seat.tries = None, 0
            else:
                seat.stuck_on, seat.tries = line.phase, 1 + seat.tries * (line.phase == seat.stuck_on)
            if len(seat.done) >= self.rules.goal and not self.rules.fixed_rounds:
                seat.finished = closed.number
        replays = self.rules.edition.tie is Tie.REPLAY and not self.rules.no_points
        if self.finishers and not had_winner and replays:
            lowest = min(seat.total for seat in self.finishers)
            level = [seat.id for seat in self.finishers if seat.total == lowest]
            self.tied = level if len(level) > 1 else []


def places_of(table: Table) -> dict[PlayerId, int]:
    keys = {seat.id: _rank(seat, table.rules.fixed_rounds) for seat in table.seats.values()}
    return {player: 1 + sum(other < key for other in keys.values()) for player, key in keys.items()}


def _rank(seat: Tally, by_total: bool) -> tuple[int, ...]:
    if seat.finished and seat.left is None:
        return (0, seat.finished, seat.total, not seat.won_replay)
    return (1 if seat.left is None else 2, 0 if by_total else -len(seat.done), seat.total)


def why_won(table: Table, winners: list[Tally]) -> Reason:
    first = winners[0]
    rivals = [seat for seat in table.finishers if seat.finished == first.finished and seat not in winners]
    if first.won_replay:
        code, rivals = Code.WON_REPLAY, [seat for seat in rivals if seat.total == first.total]
    elif table.rounds_are_up:
        code = Code.WON_FIXED_ROUNDS
    elif table.over and not table.has_winner:
        code = Code.WON_LAST_LEFT
    elif not table.has_winner and table.rules.no_points:
        code = Code.WON_MOST_PHASES
    elif not table.has_winner:
        code = Code.WON_STOPPED_FIXED_ROUNDS if table.rules.fixed_rounds else Code.WON_STOPPED
    elif len(winners) > 1:
        code = Code.WON_TOGETHER if table.rules.no_points else Code.WON_SHARED
    elif gone := [seat for seat in table.seats.values() if seat.left and seat.finished]:
        code, rivals = Code.WON_BY_DEFAULT, gone
    else:
        code = Code.WON_LOWEST_TOTAL if rivals else Code.WON_FIRST
    values = {
        "names": tuple(seat.name for seat in winners),
        "rivals": tuple(seat.name for seat in rivals),
        "total": first.total,
        "completed": len(first.done),
        "rounds": table.rounds_played,
    }
    return Reason(code, values)


def pay_out(table: Table, places: Mapping[PlayerId, int]) -> dict[PlayerId, int]:
    """The tokens of a finished game. They sum to zero."""
    tokens = dict.fromkeys(table.seats, 0)
    stayed = sorted((seat.id for seat in table.seats.values() if seat.left is None), key=places.__getitem__)
    if not stayed or not table.rounds_played:
        return tokens
    tokens |= _whole(_by_rank({player: places[player] for player in stayed}, table.rules.stake))
    winners = [player for player in stayed if places[player] == 1]
    pot = 0
    for seat in table.seats.values():
        if seat.forfeits:
            tokens[seat.id] -= table.rules.forfeit
            pot += table.rules.forfeit
    # From the far end, so that one who missed an odd token of the stake gets the odd one here.
    for player, share in _whole(dict.fromkeys(reversed(winners), Fraction(pot, len(winners)))).items():
        tokens[player] += share
    return tokens


def _by_rank(places: Mapping[PlayerId, int], stake: int) -> dict[PlayerId, Fraction]:
    steps = len(places) - 1
    shares = {}
    for player, place in places.items():
        sharing = sum(other == place for other in places.values())
        steps_down = place - 1 + Fraction(sharing - 1, 2)
        shares[player] = stake * (1 - 2 * steps_down / steps) if steps else Fraction(0)
    return shares


def _whole(shares: Mapping[PlayerId, Fraction]) -> dict[PlayerId, int]:
    """Round by largest remainder; among equal remainders the earlier player comes first."""
    whole = {player: math.floor(share) for player, share in shares.items()}
    spare = int(sum(shares.values()) - sum(whole.values()))
    for player in sorted(shares, key=lambda player: whole[player] - shares[player])[:spare]:
        whole[player] += 1
    return whole
