"""How far the time estimate is off in simulated games: `python -m scripts.check_pace`.

The simulation has what the estimate does not know: phases of unequal difficulty that take unequal time,
players of unequal skill, rounds of random length, and breaks.
"""

from collections.abc import Iterator
from random import Random
from statistics import fmean, median, quantiles

from scorer.tenphase import OUT, Close, FinishBy, Game, Hand, Held, Rules, SetGoal, admit, start
from scorer.tenphase.pace import pace_of

LAYS = (0.8, 0.75, 0.55, 0.65, 0.5, 0.35, 0.4, 0.75, 0.45, 0.3)
"""Assumed: how often a player who does not go out lays each phase."""
BREAKS = 0.06
Moment = tuple[Game, list[float], float]
"""A game, its times, and the time played without breaks."""


def play(chance: Random, moment: Moment, skills: list[float], minutes: float) -> Iterator[Moment]:
    game, times, played = moment
    while game.current and not game.current.tiebreak:
        lines, number = game.current.lines, game.current.number
        odds = [min(0.95, LAYS[(line.phase or 1) - 1] * skills[line.player - 1]) for line in lines]
        (out,) = chance.choices(lines, odds)
        for line, own in zip(lines, odds, strict=True):
            laid = line is out or chance.random() < own
            game = admit(
                game,
                Hand(
                    number, line.player, OUT if line is out else Held.of_points(5 if laid else 60), laid, True
                ),
            )
        game = admit(game, Close(number))
        length = 60 * minutes * (1.6 - fmean(odds)) * chance.lognormvariate(0, 0.3)
        pause = 60 * chance.uniform(10, 60) if chance.random() < BREAKS else 0
        times, played = [*times, times[-1] + length + pause], played + length
        yield game, times, played


def errors(games: int) -> dict[str, float]:
    chance, misses, in_time = Random(1), [], []
    for _ in range(games):
        skills = [chance.uniform(0.7, 1.2) for _ in range(chance.randint(2, 6))]
        minutes = chance.uniform(4, 10)
        first = start(Rules(), "ABCDEF"[: len(skills)]), [0.0], 0.0
        moments = list(play(chance, first, skills, minutes))
        for game, times, played in moments[:-1]:
            if left := pace_of(game, times, times[-1]).left:
                misses.append((left - (moments[-1][2] - played), moments[-1][2] - played))
        game, times, played = moments[3]
        if goal := pace_of(admit(game, FinishBy(int(times[-1]) + 2700)), times, times[-1]).goal:
            *_, end = play(chance, (admit(game, SetGoal(5, goal)), times, played), skills, minutes)
            in_time.append(end[2] - played <= 2700)
    return {
        "estimates": len(misses),
        "median time left, minutes": median(left for _, left in misses) / 60,
        "median error, minutes": median(abs(miss) for miss, _ in misses) / 60,
        "90th percentile, minutes": quantiles((abs(miss) for miss, _ in misses), n=10)[-1] / 60,
        "mean signed error, minutes": fmean(miss for miss, _ in misses) / 60,
        "median error, share": median(abs(miss) / left for miss, left in misses),
        "goals proposed for 45 minutes": len(in_time),
        "share of them reached in time": fmean(in_time),
    }


if __name__ == "__main__":
    for name, figure in errors(games=200).items():
        print(f"{name}: {figure:.4g}")
