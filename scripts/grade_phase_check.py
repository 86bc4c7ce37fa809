"""Check the `phase` pictures of a labelled folder: `python scripts/grade_phase_check.py FOLDER`.

A picture is right if it passes as its own phase, and fails as every phase that its cards cannot make.
The exit status is 1 if fewer than 29 in 30 are right.
"""

import json
from fractions import Fraction
from pathlib import Path

import click

from scorer import Card
from scorer.check.verdict import MAX_CARDS, Goal
from scorer.editions import DEFAULT_EDITION
from scorer.phases import STANDARD_PHASES
from vision import Reader
from vision.photo import Photo
from webapp.services.phase_check import judge, places_of

FLOOR = Fraction(29, 30)
GOALS = [Goal.of(number, DEFAULT_EDITION) for number in range(1, len(STANDARD_PHASES) + 1)]


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    labels = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    phases = [label for label in labels if label.get("kind") == "phase"]
    if not phases:
        raise click.ClickException(f"{folder} has no picture of the kind `phase`")
    reader, right, asked = Reader(), 0, 0
    for label in phases:
        reading = reader.read(Photo.from_file(folder / label["file"]))
        cards, passed = [Card.parse(card) for card in label["cards"]], set()
        if 0 < len(reading.cards) <= MAX_CARDS:
            judged = {goal.number: judge(places_of(reading), goal) for goal in GOALS}
            passed = {number for number, one in judged.items() if one.verdict and one.verdict.valid}
            asked += bool(judged[label["phase"]].doubts)
        if label["phase"] in passed and passed <= {goal.number for goal in GOALS if goal.is_met_by(cards)}:
            right += 1
        else:
            read = " ".join(str(seen.card) for seen in reading.cards)
            click.echo(f"{label['file']}: phase {label['phase']}, read as {read}, passes as {sorted(passed)}")
    click.echo(f"phase check: {right} of {len(phases)} pictures right; {asked} would ask about a card first")
    if right < FLOOR * len(phases):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
