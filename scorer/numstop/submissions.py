"""Turns what a device sends into entries, or asks the table first. The device may be behind the game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scorer import games
from scorer.numstop.entries import Amend, Bank, EndRound, HandOn, Join, Move, PlayerId, Reseat, Total
from scorer.numstop.replay import Game, Step, Turn, taken_over, turn_at
from scorer.reasons import Answers, Code, Query, Reason, RuleError


def fingerprint(game: Game, turn: Turn) -> str:
    """Changes with anything up to the end of the turn, but not when play goes on after it."""
    return games.fingerprint([step.entry for step in game.steps[: turn.indices.stop]])


def seen_turn(game: Game, index: int, answers: Answers) -> Turn:
    turn = turn_at(game, index)
    if turn is None or answers.get("seen") != fingerprint(game, turn):
        raise RuleError(Code.STALE)
    return turn


def require_round(game: Game, number: int) -> None:
    if number != game.position.round:
        raise RuleError(Code.STALE)


def end_round(game: Game, number: int) -> EndRound:
    require_round(game, number)
    return EndRound()


def confirm_total(game: Game, total: Total, steps_seen: int, answers: Answers) -> None:
    """Asks before a second total for one player, which is most likely the same one from another phone."""
    for step in () if "again" in answers else game.steps[max(0, steps_seen) :]:
        if isinstance(step.entry, Total) and step.entry.player == total.player:
            raise Query(
                Reason(Code.NUMSTOP_TOTAL_TWICE, {"player": total.player, "points": step.entry.points}),
                (Reason(Code.NUMSTOP_ANSWER_ADD, {"points": total.points}), {"again": "1"}),
            )


def correct(game: Game, turn: Turn, amend: Amend, answers: Answers) -> list[Amend]:
    """The entries for a correction. If it changes the game, the table is asked first."""
    amends = [amend, *_new_ending(game, turn, amend, answers)]
    changes = list(_changes(consequences(game, game.enter(amend).replay(amends[1:]))))
    if changes and "agreed" not in answers:
        raise Query(Reason(Code.NUMSTOP_EDIT), (Reason(Code.ANSWER_SAVE), {"agreed": "1"}), details=changes)
    return amends


def _new_ending(game: Game, turn: Turn, amend: Amend, answers: Answers) -> list[Amend]:
    """Where a correction takes away a turn's end, such as its bust, and play has gone on: how it ended."""
    player, old_end, amended = turn.player, turn.indices.stop, game.enter(amend)
    end = old_end + len(amend.entries) - amend.count
    if player is None or old_end == len(game.steps) or player in game.steps[old_end].before.mid_turn:
        return []
    position = amended.steps[end].before
    if player not in position.mid_turn:
        return []
    endings: dict[str, tuple[Code, Move]] = {"nothing": (Code.NUMSTOP_ANSWER_NOTHING, Total(player, 0))}
    if position.go and position.up == player and not position.go.draws_owed:
        endings["bank"] = Code.NUMSTOP_ANSWER_BANKED, Bank(player)
        endings["open"] = Code.NUMSTOP_ANSWER_OPEN, HandOn(player)
    amends = {name: Amend(end, 0, (move,)) for name, (_, move) in endings.items()}
    if "bank" in amends and taken_over(game, turn):
        return [amends["bank"]]
    if "agreed" in answers or "ending" in answers:
        return [amends.get(answers.get("ending", ""), amends["nothing"])]
    values = {"player": player, "points": position.worth(position.seat(player).sequence)}
    choices = []
    for name, (code, _) in endings.items():
        changed = consequences(game, amended.replay([amends[name]]))
        says_it_all = changed.totals.keys() <= {player} and not (changed.winners or changed.unfit)
        choices.append((Reason(code, values), {"ending": name} | ({"agreed": "1"} if says_it_all else {})))
    raise Query(Reason(Code.NUMSTOP_ASK_ENDING, values), *choices)


def join(game: Game, player: PlayerId, points: int) -> Join:
    """The entry that seats a player. Whoever comes back keeps their own total."""
    return Join(player, 0 if any(seat.player == player for seat in game.position.seats) else points)


def move_up(game: Game, player: PlayerId) -> Reseat:
    position = game.position
    return Reseat(games.moved_up([seat.player for seat in position.present], position.seat(player).player))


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


def _changes(changed: Consequences) -> Iterator[Reason]:
    for player, (old, new) in changed.totals.items():
        yield Reason(Code.NUMSTOP_EDIT_TOTAL, {"player": player, "old": old, "new": new})
    if changed.winners:
        yield Reason(Code.EDIT_WINNER, {"names": changed.winners})
    if changed.reopened:
        yield Reason(Code.NUMSTOP_EDIT_REOPENS)
    for player in changed.left_open:
        yield Reason(Code.NUMSTOP_EDIT_OPEN, {"player": player})
    if changed.unfit:
        yield Reason(Code.NUMSTOP_EDIT_UNFIT, {"count": len(changed.unfit)})
