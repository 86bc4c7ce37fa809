"""Replays a game's entries, with the corrections to earlier ones, and tells the game turn by turn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from scorer.numstop.cards import COLOURS, LOST_TO_SHADOW, RAINBOW, SHADOW, USUAL_VALUES, Number, Sequence
from scorer.numstop.entries import (
    SPECIAL_MOVES,
    Amend,
    Draw,
    Entry,
    Flip,
    Infini,
    Move,
    PlayerId,
    Total,
)
from scorer.numstop.position import Go, Position
from scorer.numstop.rules import play
from scorer.reasons import Code, Reason, RuleError

_OUT_OF_TURN = (Code.NUMSTOP_NOT_YOUR_TURN, Code.NUMSTOP_TURNS_PLAYED)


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
