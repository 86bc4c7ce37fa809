"""Fails if the shipped reader is below its floors.

Usage: reader_floors.py photos|drawn FOLDER. FOLDER holds the measuring pictures, the printed decks and the
graders, which are not in this repository.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from vision import Deck, Reader

_Figures = dict[str, float]

_PHOTO_FLOORS: dict[str, _Figures] = {
    "hands all": {"exact": 0.99, "sure": 0.95, "silent": 1 / 150},
    "hands band": {"exact": 0.96},
    "hands tab": {"exact": 0.96},
    "hands wedge": {"exact": 0.96},
    "rendered all": {"exact": 0.98},
    "real camera": {"exact": 1},
    "real no-cards": {"exact": 1},
    "real other-deck": {"exact": 1},
    "real box-art": {"exact": 1},
    "tables all": {"exact": 0.98},
    "uno": {"numbers": 0.99, "counted": 0.86, "misnamed": 0.03, "silent": 0.04},
    "uno taught": {"numbers": 0.99, "wilds": 0.9, "counted": 0.86, "misnamed": 0.03, "silent": 0.04},
    "ordinary": {"numbers": 0.97, "exact": 0.9, "silent": 0.01},
    "fans": {"numbers": 0.97, "misnamed": 0},
    "faults": {"cards": 0},
    "clips": {"exact": 35 / 36, "silent": 0, "stray": 0, "wait": 0.7},
    "pile-clips": {"exact": 17 / 18, "silent": 0, "stray": 0},
}
_DRAWN_FLOORS: dict[str, _Figures] = {
    "bent-tight-fan": {"exact": 0.86, "silent": 0.02},
    "left-handed": {"exact": 0.9, "silent": 0.02},
    "unseen-decks": {"exact": 0.9, "silent": 0.02},
    "half-hidden": {"silent": 0.02},
    "sliver": {"silent": 0.12},
}
_CEILINGS = ("silent", "misnamed", "cards", "stray", "wait")
_HANDS = 50
"""Of each condition: the first of the model card's 100, to spare CI's time."""
_COMMAND = [sys.executable, "-m", "webapp"]


def main(part: str, folder: Path) -> int:
    measure, all_floors = {"photos": (_on_photos, _PHOTO_FLOORS), "drawn": (_on_drawn, _DRAWN_FLOORS)}[part]
    with tempfile.TemporaryDirectory() as scratch:
        results = dict(measure(folder, Path(scratch)))
    failures = 0
    for name, floors in all_floors.items():
        for figure, floor in floors.items():
            value = results[name][figure]
            held = value <= floor + 1e-9 if figure in _CEILINGS else value >= floor - 1e-9
            failures += not held
            print(f"{name} {figure}: {value:.3f} against {floor:.3f}{'' if held else '  FAILED'}")
    return min(failures, 1)


def _on_photos(folder: Path, scratch: Path) -> Iterator[tuple[str, _Figures]]:
    sys.path.append(str(folder / "tools"))
    grade, grade_cards, grade_clips = (
        importlib.import_module(tool).grade for tool in ("grade", "grade_cards", "grade_clips")
    )
    photos, reader, deck = folder / "photos", Reader(), scratch / "deck.json"
    for name in ("hands", "rendered", "real", "tables"):
        yield from (
            (f"{name} {row}", figures) for row, figures in grade(photos / name, _COMMAND, True).items()
        )
    yield "uno", grade_cards(photos / "uno", _COMMAND)
    Deck(tuple(reader.lesson(photo, "W") for photo in sorted(photos.glob("teach/*.jpg")))).save(deck)
    yield "uno taught", grade_cards(photos / "uno", _COMMAND, deck)
    faults = [
        reader.read(file, table) for file in folder.glob("cases/faults/*.jpg") for table in (False, True)
    ]
    yield "faults", {"cards": max(len(reading.cards) + len(reading.unknown) for reading in faults)}
    yield "ordinary", grade_cards(photos / "ordinary", _COMMAND, hand=True)
    yield "fans", grade_cards(photos / "fans", _COMMAND)
    for name in ("clips", "pile-clips"):
        yield name, grade_clips(folder / name, _COMMAND)


def _on_drawn(folder: Path, scratch: Path) -> Iterator[tuple[str, _Figures]]:
    draw = [sys.executable, str(Path(__file__).with_name("draw_photos.py")), f"--count={_HANDS}", "--seed=2"]
    pictures = [f"--faces={folder / 'cards/faces'}", f"--backgrounds={folder / 'backgrounds'}"]
    subprocess.run(
        [*draw, str(scratch), *pictures, *(f"--kind={kind}" for kind in _DRAWN_FLOORS)], check=True
    )
    yield from json.loads(subprocess.check_output([*_COMMAND, "evaluate", scratch, "--json"])).items()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
