"""Time the referee's answer to each letter typed: `python scripts/benchmark_rulings.py`."""

import statistics
import time

from grade_rulings import KEPT, rows_of

from scorer import find_rulings


def milliseconds(question: str) -> float:
    start = time.process_time()
    find_rulings(question)
    return 1000 * (time.process_time() - start)


def main() -> None:
    print(f"the first question, which loads the index: {milliseconds('can I swap a wild'):.0f} CPU ms")
    questions = [row["question"] for file in KEPT for row in rows_of(file)]
    times = [milliseconds(text[:typed]) for text in questions for typed in range(1, len(text) + 1)]
    print(f"CPU ms for each letter typed: median {statistics.median(times):.1f}, worst {max(times):.1f}")


if __name__ == "__main__":
    main()
