"""Grade the referee on files of questions: `python scripts/grade_rulings.py [QUESTIONS.tsv ...]`."""

import csv
from dataclasses import dataclass
from pathlib import Path

import click

from scorer import find_rulings

KEPT = sorted((Path(__file__).parent.parent / "tests/scorer/rulings").glob("*.tsv"))


@dataclass(frozen=True)
class Grade:
    question: str
    found: list[str]
    first: bool
    among_three: bool
    verdict: str | None
    opposite: bool


def rows_of(file: Path) -> list[dict[str, str]]:
    lines = file.read_text(encoding="utf-8-sig").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def grade(row: dict[str, str]) -> Grade:
    """`ids` are the right rulings: `*` for any, or none. `truth`, or `verdict`, is the right yes or no."""
    rulings, right = find_rulings(row["question"]), set(row["ids"].split())
    found = [ruling.id for ruling in rulings]

    def is_among(count: int) -> bool:
        return bool(right & {*found[:count], "*"}) if found else not right

    verdict, truth = rulings[0].verdict if rulings else None, row.get("truth") or row.get("verdict")
    among_three = is_among(1 if right == {"other-box"} else 3)
    opposite = bool(verdict and truth and verdict != truth.strip())
    return Grade(row["question"], found, is_among(1), among_three, verdict, opposite)


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List each question whose ruling or verdict is wrong.")
def main(files: tuple[Path, ...], misses: bool) -> None:
    for file in files or KEPT:
        rows = rows_of(file)
        grades = list(map(grade, rows))
        click.echo(
            f"{file.name}: {len(grades)} questions. Right first: {sum(each.first for each in grades)}, "
            f"among three: {sum(each.among_three for each in grades)}. "
            f"Verdicts: {sum(bool(each.verdict) for each in grades)}, "
            f"opposite: {sum(each.opposite for each in grades)}."
        )
        for row, each in zip(rows, grades, strict=True):
            if misses and (each.opposite or not each.among_three):
                click.echo(f"  {each.question} [{row['ids']}] -> {each.verdict or ''} {' '.join(each.found)}")


if __name__ == "__main__":
    main()
