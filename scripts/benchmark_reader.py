"""Times the reader, stock YOLO11n and JPEG decoding on the same 12 MP pictures. Needs the train extra.

Stock YOLO11n has random weights here. They cost the same as trained ones, and leave its last step
(sorting out overlapping boxes) nothing to do, which favours it.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import click
import cv2
from PIL import Image

from vision import Reader, Tracker
from vision.photo import Photo
from vision.reader import decode
from vision.training.offline import YOLO
from vision.training.scenes.conditions import CONDITIONS, hand_scene, table_scene
from vision.training.scenes.plans import Material
from vision.video import frames

_LONGER_SIDE = 4000
_PASSES = 3
_FRAMES_A_SECOND = {"the live camera": 12.5, "phase10 watch": 7}
"""At most."""
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.option("--hands", type=_FOLDER, help="Enlarge these pictures to 12 MP, in place of drawing some.")
@click.option("--tables", type=_FOLDER, help="Time these tables too.")
@click.option("--films", type=_FOLDER, help="Time the tracker on these films too.")
@click.option("--count", default=30, show_default=True)
def main(hands: Path | None, tables: Path | None, films: Path | None, count: int) -> None:
    reader, stock, rng = Reader(), YOLO("yolo11n.yaml"), Random("benchmark")
    with tempfile.TemporaryDirectory() as scratch:
        files = [
            _saved(image, Path(scratch, f"hand-{number}.jpg"))
            for number, image in enumerate(_hands(rng, hands, count))
        ]
        ms = _timed(
            files,
            {
                "our reader, file to answer": lambda file: reader.read(Photo.from_file(file)),
                "stock YOLO11n predict": lambda file: stock.predict(file, verbose=False, device="cpu"),
                "decoding as we do (the floor)": lambda file: decode(Photo.from_file(file)),
                "decoding at full size": lambda file: cv2.imread(str(file)),
            },
        )
        ours, theirs = list(ms.values())[:2]
        click.echo(f"We are {theirs / ours:.2f} times as fast as stock.")
        sets = {"given tables": sorted(tables.glob("*.jpg"))} if tables else {}
        for clusters in (4, 8, 16):
            scene, _, groups = table_scene(rng, Material(), clusters)
            file = _saved(Image.fromarray(scene.picture.pixels), Path(scratch, f"table-{clusters}.jpg"))
            sets[f"a table of {sum(map(len, groups))} cards"] = [file]
        for name, pictures in sets.items():
            table = _timed(pictures, {name: lambda file: reader.read(Photo.from_file(file), table=True)})
            click.echo(f"That is {table[name] / ours:.1f} times a hand.")
    if films:
        for name, rate in _FRAMES_A_SECOND.items():
            _time_tracker(reader, stock, sorted(films.glob("*.mp4")), name, rate)


def _time_tracker(reader: Reader, stock: Any, films: Sequence[Path], name: str, rate: float) -> None:
    """Stock YOLO11n takes as long for any frame, so it gets every tenth."""
    ours, theirs = [], []
    for film in films:
        tracker, shown = Tracker(reader), list(frames(film, rate))
        ours += [_milliseconds(tracker.see, frame, at) for frame, at in shown]
        theirs += [
            _milliseconds(stock.predict, frame, verbose=False, device="cpu") for frame, _ in shown[::10]
        ]
    click.echo(f"{'a frame of ' + name:32}{statistics.mean(ours):7.1f} ms")
    click.echo(f"That is {statistics.median(theirs) / statistics.mean(ours):.1f} times as fast as stock.")


def _milliseconds(run: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    run(*arguments, **options)
    return 1000 * (time.perf_counter() - started)


def _hands(rng: Random, folder: Path | None, count: int) -> list[Image.Image]:
    if folder:
        return [Image.open(file) for file in sorted(folder.glob("*.jpg"))[:count]]
    scenes = (hand_scene(rng, Material(), CONDITIONS["ordinary"], _LONGER_SIDE)[0] for _ in range(count))
    return [Image.fromarray(scene.picture.pixels) for scene in scenes]


def _saved(image: Image.Image, path: Path) -> Path:
    zoom = (12e6 / image.width / image.height) ** 0.5
    image.resize((round(image.width * zoom), round(image.height * zoom))).save(path, quality=90)
    return path


def _timed(files: Sequence[Path], contenders: dict[str, Callable[[Path], object]]) -> dict[str, float]:
    """The mean over the pictures of each one's median, with the contenders taking turns."""
    times: dict[str, dict[Path, list[float]]] = {name: {file: [] for file in files} for name in contenders}
    for _ in range(_PASSES):
        for name, run in contenders.items():
            run(files[0])
            for file in files:
                times[name][file].append(_milliseconds(run, file))
    means = {name: statistics.mean(map(statistics.median, each.values())) for name, each in times.items()}
    for name, mean in means.items():
        click.echo(f"{name:32}{mean:7.0f} ms")
    return means


if __name__ == "__main__":
    main()
