"""The geometry of a line chart over a game's rounds. A template draws it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scorer.tenphase import Game, Join, Line, Player

WIDTH, HEIGHT = 440, 310
LEFT, RIGHT, TOP, BOTTOM = 42, 398, 14, 282

_MOST_TICKS = 5
_MOST_ROUND_TICKS = 12
_APART = 3.0
_EMBLEM = 25

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    player: Player
    points: tuple[Point, ...]
    emblem: Point
    """Beside the line's end, and clear of the other emblems."""


@dataclass(frozen=True)
class Chart:
    series: tuple[Series, ...]
    x_ticks: tuple[tuple[int, float], ...]
    y_ticks: tuple[tuple[int, float], ...]


def phases(game: Game) -> Chart:
    """Players are often level in phases, so their lines run side by side."""
    apart = min(_APART, 14 / len(game.players))
    return _chart(game, lambda state: state.completed, game.in_force.goal, apart)


def points(game: Game) -> Chart:
    return _chart(game, lambda state: state.total, 25, 0)


def race(game: Game) -> Chart:
    """Of what decides the game."""
    return points(game) if game.rules.fixed_rounds else phases(game)


def _chart(game: Game, value: Callable[[Line | Join], int], least_top: int, apart: float) -> Chart:
    rounds = [played for played in game.rounds if not played.tiebreak]
    starts = {entry.player: entry for entry in reversed(game.entries) if isinstance(entry, Join)}
    values = [
        [(starts[player.id].round - 1, value(starts[player.id]))]
        + [(played.number, value(line)) for played in rounds if (line := played.line(player.id))]
        for player in game.ranking
    ]
    last = max(1, *(number for own in values for number, _ in own))
    highest = max(least_top, *(figure for own in values for _, figure in own))
    step = _step(highest, _MOST_TICKS)
    top = math.ceil(highest / step) * step

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / last, 1)

    def y(figure: int, shift: float = 0) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * figure / top + shift, 1)

    lines = [
        tuple((x(number), y(figure, (rank - (len(values) - 1) / 2) * apart)) for number, figure in own)
        for rank, own in enumerate(values)
    ]
    heights = _spread([line[-1][1] for line in lines])
    series = (
        Series(player, line, (RIGHT + 26, height))
        for player, line, height in zip(game.ranking, lines, heights, strict=True)
    )
    round_step = _step(last, _MOST_ROUND_TICKS)
    return Chart(
        tuple(series),
        x_ticks=tuple((number, x(number)) for number in range(round_step, last + 1, round_step)),
        y_ticks=tuple((figure, y(figure)) for figure in range(0, top + 1, step)),
    )


def _spread(wanted: list[float]) -> list[float]:
    """Heights near these, in the same order from the top, with room for an emblem at each."""
    gap = min(_EMBLEM, (HEIGHT - _EMBLEM) / len(wanted))
    heights, above = [*wanted], _EMBLEM / 2 - gap
    for below, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__), 1 - len(wanted)):
        heights[index] = above = round(
            min(max(wanted[index], above + gap), HEIGHT - _EMBLEM / 2 + below * gap), 1
        )
    return heights


def _step(highest: int, most_ticks: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, ... that needs no more than so many ticks."""
    steps: Iterator[int] = (
        digit * 10**power for power in range(len(str(highest)) + 1) for digit in (1, 2, 5)
    )
    return next(step for step in steps if step * most_ticks >= highest)
