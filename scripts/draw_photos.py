"""Draws a labelled folder of pictures for `phase10 evaluate`. No training run uses its seeds."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import click
from PIL import Image

from scorer import Card
from vision.training.inputs import picture_files, read_picture
from vision.training.scenes.conditions import CONDITIONS, UNSEEN_STYLE, hand_scene, table_scene
from vision.training.scenes.invented_decks import InventedDeck
from vision.training.scenes.ordinary_decks import Pack
from vision.training.scenes.plans import Material
from vision.training.scenes.printed_decks import printed_decks
from vision.training.scenes.scene import Scene

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--kind", "kinds", multiple=True, type=click.Choice([*CONDITIONS, "table"]), help="Default: all hands."
)
@click.option("--count", default=50, show_default=True, help="Pictures of each kind.")
@click.option("--seed", default=0, show_default=True)
@click.option("--size", default=1200, show_default=True, help="The longer side of a hand's picture.")
@click.option(
    "--unseen-deck", type=int, help="Draw every hand with this one deck of the style left out of training."
)
@click.option("--faces", type=_FOLDER)
@click.option("--packs", type=_FOLDER)
@click.option("--backgrounds", type=_FOLDER)
def main(
    out: Path,
    kinds: tuple[str, ...],
    count: int,
    seed: int,
    size: int,
    unseen_deck: int | None,
    faces: Path | None,
    packs: Path | None,
    backgrounds: Path | None,
) -> None:
    material = Material(
        printed_decks(faces) if faces else (),
        [read_picture(file) for file in picture_files(backgrounds)] if backgrounds else (),
        [Pack(file) for file in picture_files(packs)] if packs else (),
    )
    out.mkdir(parents=True, exist_ok=True)
    with (out / "labels.jsonl").open("w") as labels:
        for kind in kinds or CONDITIONS:
            scenes = _scenes(Random(f"measure {kind} {seed}"), material, kind, size, unseen_deck)
            for number, (scene, label) in zip(range(count), scenes, strict=False):
                name = f"{kind}-{number:03}.jpg"
                Image.fromarray(scene.picture.pixels).save(out / name, quality=85)
                print(json.dumps({"file": name, "kind": kind} | label), file=labels)


def _scenes(
    rng: Random, material: Material, kind: str, size: int, unseen_deck: int | None
) -> Iterator[tuple[Scene, dict[str, Any]]]:
    while True:
        if kind == "table":
            groups: Sequence[Sequence[Card | None]]
            scene, deck, groups = table_scene(rng, material)
        else:
            condition = CONDITIONS[kind]
            if unseen_deck is not None:
                condition = replace(
                    condition, deck=lambda *_: InventedDeck(Random(unseen_deck), UNSEEN_STYLE)
                )
            scene, deck, cards = hand_scene(rng, material, condition, size)
            groups = [cards]
        names = [[str(card or "?") for card in group] for group in groups]
        design = "invented" if isinstance(deck, InventedDeck) else deck.name
        label: dict[str, Any] = {"design": design, "cards": [name for group in names for name in group]}
        yield scene, label | ({"groups": names} if kind == "table" else {})


if __name__ == "__main__":
    main()
