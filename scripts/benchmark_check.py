"""Time the phase check on seeded cards: `python scripts/benchmark_check.py`."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import product

import click

from scorer.cards import NUMBERS, WILD, Card
from scorer.check.verdict import MAX_CARDS, Goal, verdict_on
from scorer.editions import MATTEL_2018
from scorer.phases import MAX_GROUPS, STANDARD_PHASES, Group, GroupKind, Phase


def standard_goal(rng: random.Random) -> Goal:
    return Goal(STANDARD_PHASES, rng.randint(1, len(STANDARD_PHASES)), rng.random() < 0.5)


def own_goal(rng: random.Random) -> Goal:
    """A phase from a table's own list of ten, with up to five groups of any kind in each."""

    def own_phase() -> Phase:
        count = rng.randint(1, MAX_GROUPS)
        sizes = (rng.randint(2, MATTEL_2018.hand_size // count) for _ in range(count))
        return Phase(
            tuple(
                Group(rng.choice([kind for kind in GroupKind if Group(kind, size).most >= size]), size)
                for size in sizes
            )
        )

    return Goal([own_phase() for _ in STANDARD_PHASES], 1, rng.random() < 0.5)


def some_cards(rng: random.Random, count: int) -> list[Card]:
    """Few numbers and inks fit in many ways, which is what makes the search work hardest."""
    numbers = rng.sample(NUMBERS, rng.choice([2, 4, 8, 12]))
    inks = MATTEL_2018.inks[: rng.randint(1, 4)]
    wild_share = rng.choice([0, 0.1, 0.3])
    return [
        WILD if rng.random() < wild_share else Card(rng.choice(numbers), rng.choice(inks))
        for _ in range(count)
    ]


def search(goal: Goal, cards: list[Card]) -> None:
    goal.is_met_by(cards)


def explain(goal: Goal, cards: list[Card]) -> None:
    verdict_on([cards], goal, as_grouped=False)


def milliseconds(work: Callable[[Goal, list[Card]], None], goal: Goal, cards: list[Card]) -> float:
    start = time.process_time()
    work(goal, cards)
    return 1000 * (time.process_time() - start)


@click.command(help=__doc__)
@click.option("--checks", default=1000, type=click.IntRange(min=2), show_default=True, help="For each row.")
def main(checks: int) -> None:
    click.echo(f"{'CPU ms':42}{'median':>8}{'99%':>8}{'worst':>8}")
    goals = {"the ten phases": standard_goal, "own lists": own_goal}
    works = {"verdict": search, "with reasons": explain}
    for name, count, label in product(goals, (12, MAX_CARDS), works):
        rng = random.Random(count)
        times = [milliseconds(works[label], goals[name](rng), some_cards(rng, count)) for _ in range(checks)]
        figures = statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times)
        click.echo(f"{f'{name}, {count} cards, {label}':42}" + "".join(f"{each:8.1f}" for each in figures))


if __name__ == "__main__":
    main()
