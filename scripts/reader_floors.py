"""Fails if the shipped reader is below its floors on the measuring photos, which are not in this repository.

Usage: reader_floors.py FOLDER, where FOLDER holds tools/grade.py and photos/.
"""

import runpy
import sys
from pathlib import Path

_FLOORS: dict[str, dict[str, dict[str, float]]] = {
    "hands": {
        "all": {"exact": 0.98, "sure": 0.9, "silent": 1 / 150},
        "band": {"exact": 0.96},
        "tab": {"exact": 0.96},
        "wedge": {"exact": 0.96},
    },
    "real": {
        "camera": {"exact": 1},
        "no-cards": {"exact": 1},
        "other-deck": {"exact": 15 / 16},
        "box-art": {"exact": 3 / 4},
    },
    "tables": {"all": {"exact": 0.97}},
}
"""By set, then by a row and a column of grade.py. `silent` is a ceiling."""


def main(folder: Path) -> int:
    grade = runpy.run_path(str(folder / "tools" / "grade.py"))["grade"]
    failures = 0
    for photos, parts in _FLOORS.items():
        results = grade(folder / "photos" / photos, [sys.executable, "-m", "webapp"], True)
        for part, floors in parts.items():
            for figure, floor in floors.items():
                value = results[part][figure]
                held = value <= floor + 1e-9 if figure == "silent" else value >= floor - 1e-9
                failures += not held
                print(
                    f"{photos} {part} {figure}: {value:.1%} against {floor:.1%}{'' if held else '  FAILED'}"
                )
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
