"""A game told turn by turn, and what a correction would change in it."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from scorer.numstop.entries import (
    SPECIAL_MOVES,
    Amend,
    Flip,
    Infini,
    Move,
    PlayerId,
    Total,
)
from scorer.numstop.replay import Game, Step
from scorer.numstop.sequence import LOST_TO_SHADOW
from scorer.reasons import Code


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's moves in a row, or one decision of the table, which has no `player`.

    `index` is the place of its first step in the game.
    """

    index: int
    player: PlayerId | None
    steps: tuple[Step, ...]

    @property
    def round(self) -> int:
        return self.steps[0].before.round

    @property
    def indices(self) -> range:
        return range(self.index, self.index + len(self.steps))

    def replaced_by(self, total: Total) -> Amend:
        """Typed points in place of the turn's cards. What the turn did to other players stands."""
        fitting = [step.entry for step in self.steps if not step.unfit]
        closed, lost = self.steps[-1].after.closed, (self.player, LOST_TO_SHADOW)
        if total == Total(self.player or 0, 0) and closed and (closed.player, closed.bust) == lost:
            return Amend(self.index, len(self.steps), tuple(fitting))  # Infini may have taken its cards.
        # The cards before a Flip have gone to another player.
        given = max((at for at, entry in enumerate(fitting) if isinstance(entry, Flip)), default=0)
        kept = (entry for at, entry in enumerate(fitting) if at < given or type(entry) in SPECIAL_MOVES)
        return Amend(self.index, len(self.steps), (*kept, total))


def turns_of(game: Game) -> list[Turn]:
    turns: list[Turn] = []
    for index, step in enumerate(game.steps):
        player = step.entry.player if isinstance(step.entry, Move) else None
        if turns and player is not None and player == turns[-1].player and not _starts_afresh(step):
            turns[-1] = Turn(turns[-1].index, player, (*turns[-1].steps, step))
        else:
            turns.append(Turn(index, player, (step,)))
    return turns


def turn_at(game: Game, index: int) -> Turn | None:
    return next((turn for turn in turns_of(game) if index in turn.indices), None)


def taken_over(game: Game, turn: Turn) -> bool:
    """Whether an Infini took the sequence that this turn ended with."""
    closed = turn.steps[-1].after.closed
    later = (step for step in game.steps[turn.indices.stop :] if not step.unfit)
    return any(isinstance(step.entry, Infini) and step.before.closed is closed for step in later)


def rounds_of(game: Game) -> dict[int, list[Turn]]:
    return {number: list(turns) for number, turns in groupby(turns_of(game), lambda turn: turn.round)}


def _starts_afresh(step: Step) -> bool:
    go = step.before.go
    return not step.unfit and step.before.closed is not None and not (go and go.has_drawn)


@dataclass(frozen=True, slots=True)
class Consequences:
    """What differs after a correction. `totals` has (before, after) for each total that changes."""

    totals: dict[PlayerId, tuple[int, int]]
    winners: tuple[PlayerId, ...] | None
    reopened: bool
    left_open: tuple[PlayerId, ...]
    unfit: tuple[Step, ...]


def consequences(before: Game, after: Game) -> Consequences:
    old, new = before.position, after.position
    was = {seat.player: seat.total for seat in old.seats}
    # By identity: equal entries recur, and a replay keeps the very objects that it does not replace.
    known_unfit = {id(step.entry) for step in before.steps if step.unfit}
    return Consequences(
        totals={
            seat.player: (was.get(seat.player, 0), seat.total)
            for seat in new.seats
            if seat.total != was.get(seat.player, 0)
        },
        winners=new.winners if new.finished and new.winners != old.winners else None,
        reopened=old.finished and not new.finished,
        left_open=tuple(_unbanked(after) - _unbanked(before)),
        unfit=tuple(step for step in after.steps if step.unfit and id(step.entry) not in known_unfit),
    )


def _unbanked(game: Game) -> Counter[Any]:
    """For each player, the sequences that were left open or still are."""
    events = (event for step in game.steps for event in step.events)
    left = Counter(event.values["player"] for event in events if event.code == Code.NUMSTOP_LEFT_OPEN)
    return left + Counter(seat.player for seat in game.position.seats if seat.sequence.cards)
