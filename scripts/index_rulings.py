"""Rebuild the referee's search index after a change to its data: `python scripts/index_rulings.py`."""

from pathlib import Path

import numpy as np

from scorer.kinds import KINDS
from scorer.rulings.search import build_index

DATA = Path(__file__).parent.parent / "scorer/rulings/data"


def main() -> None:
    for kind in KINDS:
        np.savez_compressed(DATA / f"{kind}.npz", allow_pickle=False, **build_index(kind))


if __name__ == "__main__":
    main()
