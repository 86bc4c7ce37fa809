"""Draws films of hands for `phase10 watch`, with a labels.jsonl that says when each is in view."""

import cmath
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import click

from vision.geometry import Frame
from vision.training.scenes.backgrounds import background
from vision.training.scenes.camera import Light
from vision.training.scenes.faces import Deck, Face
from vision.training.scenes.films import SIZE, Act, Manner, film, save
from vision.training.scenes.invented_decks import InventedDeck, pick_style
from vision.training.scenes.plans import deal

_RATE = 10
_HANDS = 4
_CLOSE_PAUSE, _LONG_HOLD = 0.1, 60
"""Seconds."""


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=12, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(folder: Path, count: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    labels = (_draw(Random(f"film {seed} {number}"), folder, number) for number in range(count))
    (folder / "labels.jsonl").write_text("".join(f"{json.dumps(label)}\n" for label in labels), "utf-8")


def _draw(rng: Random, folder: Path, number: int) -> dict[str, Any]:
    """In every second film the hands follow closely, and two of three have a phase or a pile behind them."""
    deck, name = InventedDeck(rng, pick_style(rng)), f"{number:02}.mp4"
    acts = [_act(rng, deck, manner, close=number % 2 == 1) for manner in rng.sample(list(Manner), _HANDS)]
    if number == 0:
        acts[1] = Act(acts[1].faces, seconds=_LONG_HOLD)
    light = Light(rng.uniform(0.55, 1), rng.uniform(-0.3, 0.6), glare=rng.choice((0, 0.6)), noise=3)
    lying = (lambda *_: [], _pile, _laid_phase)[number % 3](rng, deck)
    nudges = [(rng.uniform(0, 16), complex(rng.gauss(0, 50), rng.gauss(0, 30))) for _ in range(3)]
    save(film(rng, background(rng, (), *SIZE), acts, light, _RATE, lying, nudges), _RATE, folder / name)
    hands = list(_timed(acts))
    return {"file": name, "seconds": hands[-1]["end"] + 1, "hands": hands}


def _act(rng: Random, deck: Deck, manner: Manner, close: bool) -> Act:
    count = rng.randint({Manner.STEADY: 1, Manner.SWEEP: 7}.get(manner, 2), 10)
    faces = [deck.face(card) for card in deal(rng, deck, count)]
    return Act(faces, manner, pause=_CLOSE_PAUSE) if close else Act(faces, manner)


def _pile(rng: Random, deck: Deck) -> list[tuple[Face, Frame]]:
    """Up to as large as the hands' cards, and at first perhaps out of view."""
    place = complex(rng.choice((rng.uniform(-40, 160), rng.uniform(800, 1000))), rng.uniform(100, 200))
    unit = cmath.rect(rng.uniform(0.22, 0.5), rng.gauss(0, 0.4))
    return [
        (deck.face(card), Frame(place, unit * cmath.rect(1, rng.gauss(0, 0.04))))
        for card in deal(rng, deck, 3)
    ]


def _laid_phase(rng: Random, deck: Deck) -> list[tuple[Face, Frame]]:
    row = Frame(complex(rng.uniform(100, 500), rng.uniform(90, 200)), cmath.rect(0.26, rng.gauss(0, 0.1)))
    cards = deal(rng, deck, 6)
    return [(deck.face(card), Frame(row.to_picture(220 * at), row.unit)) for at, card in enumerate(cards)]


def _timed(acts: Sequence[Act]) -> Iterator[dict[str, Any]]:
    end = 0.0
    for act in acts:
        start, end = end + act.pause, end + act.pause + act.seconds
        times = {"start": start, "shown": start + act.shown_after, "end": end}
        cards = [str(face.card) for face in act.faces]
        yield {"kind": act.manner, "cards": cards} | {name: round(at, 1) for name, at in times.items()}


if __name__ == "__main__":
    main()
