"""How long a game has taken and will take. It advises the table, and never ends a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, pairwise
from statistics import fmean, median

from scorer.phases import Phase
from scorer.tenphase.state import Game, Line
from scorer.tenphase.validation import least_goal

_ROUND_SECONDS = (60, 30 * 60)
"""A shorter round was typed in afterwards, and a longer one holds a pause."""
_PAUSE = 2.5
"""So does one that takes this many times as long as the usual round."""
_LEAST_ROUNDS = 3
_USUAL_LAYING, _USUAL_SIZE = 0.6, 7
_EASE_PER_CARD = 0.75
"""Each card more that a phase takes, it is laid this much less often."""
_TABLE_WEIGHT, _PLAYER_WEIGHT = 20, 12
"""How many hands it takes until the table's share of laid phases, and a player's, count half."""
_SURE = 0.8
"""A proposed goal is reached in time with at least this chance."""
_MOST_ROUNDS_AHEAD = 400
_FORGOTTEN = 6 * 3600
"""A time to finish that is so long past was another evening's."""


class Call(StrEnum):
    ON_TIME = "on-time"
    TOO_LONG = "too-long"
    LAST_ROUND = "last-round"
    TIME_UP = "time-up"


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    played: float
    left: float | None
    """None until there are grounds."""
    finish_by: int | None = None
    call: Call | None = None
    goal: int | None = None
    """The longest that fits, if the present one does not."""


def pace_of(game: Game, times: Sequence[float], now: float, earlier: Sequence[float] = ()) -> Pace:
    """Times the game from `times`: its start, and each round's close. `earlier` are the last game's."""
    own = _lengths(times)
    known = _without_pauses(own)
    known = known if len(known) >= 2 * _LEAST_ROUNDS else _without_pauses(_lengths(earlier) + own)
    usual = fmean(known) if len(known) >= _LEAST_ROUNDS else None
    longest = min(_PAUSE * median(known), _ROUND_SECONDS[1]) if usual else _ROUND_SECONDS[1]
    instead = usual or (fmean(known) if known else 0)
    running = max(0, now - times[-1]) if game.current else 0
    played = sum(length if length <= longest else instead for length in (*own, running))
    if not game.current:
        return Pace(played, None)
    spent = min(running, 0.8 * (usual or 0))

    def time_to(goal: int, chance: float) -> float:
        return rounds_left(game, goal, chance) * (usual or 0) - spent

    left = time_to(game.in_force.goal, 0.5) if usual else None
    end = game.finish_by
    if end is None or now > end + _FORGOTTEN:
        return Pace(played, left)
    # A round is played if more than half of it fits.
    if times[-1] + (usual or 0) / 2 >= end and game.rounds:
        return Pace(played, left, end, Call.TIME_UP)
    if now - spent + 1.5 * (usual or 0) >= end:
        return Pace(played, left, end, Call.LAST_ROUND)
    if left is None or now + left <= end:
        return Pace(played, left, end, None if left is None else Call.ON_TIME)
    shorter = () if game.winners else range(game.in_force.goal - 1, least_goal(game) - 1, -1)
    fitting = (goal for goal in shorter if now + time_to(goal, _SURE) <= end)
    return Pace(played, left, end, Call.TOO_LONG, next(fitting, None))


def _lengths(times: Sequence[float]) -> list[float]:
    return [max(0, end - start) for start, end in pairwise(times)]


def _without_pauses(lengths: Sequence[float]) -> list[float]:
    plausible = [length for length in lengths if _ROUND_SECONDS[0] <= length <= _ROUND_SECONDS[1]]
    return [length for length in plausible if length <= _PAUSE * median(plausible)]


def rounds_left(game: Game, goal: int, chance: float) -> int:
    """With this chance, the game is over after so many rounds, the open one included."""
    if not game.current or game.current.tiebreak:
        return int(bool(game.current))
    if game.rules.fixed_rounds:
        return goal - len(game.rounds)
    playing = [game.player(line.player) for line in game.current.lines]
    finished = sum(bool(player.finished) for player in game.players)
    wanted = max(1, min(game.rules.finishers - finished, len(playing) - 1))
    hands = [line for played in game.rounds for line in played.lines]
    table = _skill(hands, _USUAL_LAYING, _TABLE_WEIGHT)
    shares = []
    for player in playing:
        skill = _skill([line for line in hands if line.player == player.id], table, _PLAYER_WEIGHT)
        rules, ahead = game.rules_for(player.id), player.open_phases[: max(1, goal - player.completed)]
        own = [min(0.95, skill * _ease(rules.phase(number))) for number in ahead]
        mercy = game.in_force.mercy
        shares.append(
            [share / (1 - (1 - share) ** mercy) if mercy else share for share in own[:-1]] + own[-1:]
        )
    # For each player, the chance of being on each phase ahead, and last of having finished.
    odds = [[1.0] + [0.0] * len(own) for own in shares]
    for rounds in count(1):
        odds = list(map(_one_round_on, odds, shares))
        done = [1.0] + [0.0] * len(playing)
        for own in odds:
            done = [more * (1 - own[-1]) + fewer * own[-1] for fewer, more in pairwise([0.0, *done])]
        if sum(done[wanted:]) >= chance or rounds == _MOST_ROUNDS_AHEAD:
            break
    return rounds


def _ease(phase: Phase) -> float:
    return float(_EASE_PER_CARD ** (phase.size - _USUAL_SIZE))


def _skill(hands: Sequence[Line], expected: float, weight: int) -> float:
    """How often a phase of the usual size is laid."""
    chances = sum(_ease(line.needs) for line in hands if line.needs)
    return (sum(bool(line.laid) for line in hands) + expected * weight) / (chances + weight)


def _one_round_on(odds: list[float], shares: list[float]) -> list[float]:
    moving = [chance * share for chance, share in zip(odds, [*shares, 0.0], strict=True)]
    return [
        chance - leaves + arrives
        for chance, (arrives, leaves) in zip(odds, pairwise([0.0, *moving]), strict=True)
    ]
