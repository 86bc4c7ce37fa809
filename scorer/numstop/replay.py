"""Replays a game's entries, with the corrections to earlier ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorer.numstop import moves, turns
from scorer.numstop.cards import COLOURS, RAINBOW, SHADOW, USUAL_VALUES, Number
from scorer.numstop.entries import (
    Agree,
    Amend,
    Draw,
    EndGame,
    EndRound,
    Entry,
    GiveTurn,
    Join,
    Leave,
    Move,
    Reseat,
)
from scorer.numstop.position import Go, Position
from scorer.numstop.sequence import Sequence
from scorer.reasons import Code, Reason, RuleError

_OUT_OF_TURN = (Code.NUMSTOP_NOT_YOUR_TURN, Code.NUMSTOP_TURNS_PLAYED)


def play(position: Position, entry: Entry) -> Position:
    """The position after `entry`, or a `RuleError` that says why the rules forbid it."""
    if position.finished:
        raise RuleError(Code.NUMSTOP_GAME_OVER)
    position = replace(position, events=())
    if isinstance(entry, Move):
        return moves.make_move(position, entry)
    position = replace(position, before_handing_on=None)
    match entry:
        case GiveTurn():
            return turns.give_turn(position, entry.player)
        case Join():
            return turns.join(position, entry)
        case Leave():
            return turns.leave(position, entry.player)
        case Reseat():
            return turns.reseat(position, entry.order)
        case Agree():
            return turns.agree(position, entry.options)
        case EndRound():
            return turns.end_round(position)
        case EndGame():
            return turns.end_game(position)


@dataclass(frozen=True, slots=True)
class Step:
    """An entry and what came of it. One that a correction has made impossible is kept, with `unfit`."""

    entry: Entry
    before: Position
    after: Position
    unfit: Reason | None = None

    @property
    def events(self) -> tuple[Reason, ...]:
        return () if self.unfit else self.after.events


@dataclass(frozen=True, slots=True)
class Game:
    start: Position
    steps: tuple[Step, ...] = ()

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def known_cards(self) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """The suits and the values. The deck is not published, so those that a game shows are added."""
        drawn = (step.entry.card for step in self.steps if isinstance(step.entry, Draw))
        seen = [card for card in drawn if isinstance(card, Number)]
        # New ones go last, so that no key ever moves under a finger.
        suits = dict.fromkeys([*COLOURS, RAINBOW, SHADOW, *(card.suit for card in seen if card.suit)])
        return tuple(suits), tuple(dict.fromkeys([*USUAL_VALUES, *(card.value for card in seen)]))

    def enter(self, entry: Entry | Amend) -> "Game":
        """The game with one more entry, or a `RuleError`. What an `Amend` puts in must fit there."""
        if not isinstance(entry, Amend):
            return Game(self.start, (*self.steps, Step(entry, self.position, play(self.position, entry))))
        amended = self.replay([entry])
        for step in amended.steps[entry.index : entry.index + len(entry.entries)]:
            if step.unfit:
                raise RuleError(step.unfit.code, **step.unfit.values)
        return amended

    def replay(self, stored: Iterable[Entry | Amend]) -> "Game":
        """The game after entries that were accepted once. None is dropped, even if it no longer fits."""
        entries = [step.entry for step in self.steps]
        unchanged = len(entries)
        for entry in stored:
            if not isinstance(entry, Amend):
                entries.append(entry)
            elif 0 <= entry.index <= entry.index + entry.count <= len(entries):
                entries[entry.index : entry.index + entry.count] = entry.entries
                unchanged = min(unchanged, entry.index)
            else:
                raise RuleError(Code.NUMSTOP_NO_SUCH_ENTRY)
        steps = list(self.steps[:unchanged])
        for standing in entries[unchanged:]:
            steps.append(_replay_step(steps[-1].after if steps else self.start, standing))
        return Game(self.start, tuple(steps))


def _replay_step(before: Position, entry: Entry) -> Step:
    try:
        return Step(entry, before, _play_as_it_happened(before, entry))
    except RuleError as error:
        return Step(entry, before, before, unfit=error.reason)


def _play_as_it_happened(position: Position, entry: Entry) -> Position:
    """Take the entries' word for whose turn it was, or one correction would void every later turn.

    The exception is a player whose sequence has just ended: the rest of that turn no longer counts.
    A turn that is left without an end scores nothing, so that its cards do not run into the player's next.
    """
    try:
        return play(position, entry)
    except RuleError as error:
        if error.reason.code not in _OUT_OF_TURN or not isinstance(entry, Move):
            raise
        if position.closed and position.closed.player == entry.player:
            raise RuleError(Code.NUMSTOP_SEQUENCE_ENDED, player=entry.player) from error
    overtaken = [player for player in position.mid_turn if player != entry.player]
    for player in overtaken:
        seat = position.seat(player)
        position = position.with_seat(replace(seat, sequence=Sequence(), turns=seat.turns + 1))
    after = play(replace(position, goes=(Go(entry.player),)), entry)
    lost = (Reason(Code.NUMSTOP_LEFT_OPEN, {"player": player}) for player in overtaken)
    return replace(after, events=(*lost, *after.events))
