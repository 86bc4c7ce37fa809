"""The commands that run the card reader: `read`, `watch`, `teach` and `evaluate`."""

import glob
import json
import os
import time
from itertools import chain, count
from pathlib import Path
from typing import Any

import click

from scorer import Card, penalty
from scorer.cards import format_cards
from scorer.reasons import RuleError
from vision import Deck, LessonError, PhotoError, Reader, ReaderUnavailableError, ShownHand, Tracker
from vision.annotation import annotated
from vision.evaluation import grade, summarise
from vision.labels import LabelError, read_labels
from vision.photo import Photo
from vision.reading import Reading, SeenCard
from vision.video import VideoError, frames
from webapp.cli import cause_of, reporting

_FRAMES_A_SECOND = 7
_SHARES = ("exact", "points", "sure", "silent")

model_option = click.option(
    "--model",
    type=click.Path(path_type=Path),
    help="A folder from `phase10 train`, in place of the shipped model.",
)
deck_option = click.option("--deck", type=click.Path(path_type=Path), help="Lessons from `phase10 teach`.")


def reader_and_deck(model: Path | None, deck: Path | None) -> tuple[Reader, Deck]:
    with reporting(LessonError, OSError, about=deck):
        lessons = Deck.load(deck) if deck else Deck()
    with reporting(ReaderUnavailableError):
        return Reader(model), lessons


@click.command("read")
@click.argument("photos", nargs=-1, required=True)
@click.option("--table", is_flag=True, help="Each photo shows a whole table: list every cluster of cards.")
@click.option("--annotate", type=click.Path(file_okay=False, path_type=Path), help="Save marked photos here.")
@deck_option
@model_option
@click.option("--json", "as_json", is_flag=True, help="Answer with a line of JSON for each photo.")
def read_command(
    photos: tuple[str, ...],
    table: bool,
    annotate: Path | None,
    deck: Path | None,
    model: Path | None,
    as_json: bool,
) -> None:
    """Read the cards in photos, and count their points."""
    reader, lessons = reader_and_deck(model, deck)
    failures = []
    for name in chain.from_iterable(map(_expanded, photos)):
        started = time.perf_counter()
        try:
            photo = Photo.from_file(Path(name))
            reading = reader.read(photo, table, lessons)
        except (PhotoError, OSError) as error:
            failures.append(f"{name}: {cause_of(error)}")
            if as_json:
                click.echo(json.dumps({"file": name, "error": cause_of(error)}))
            continue
        ms = round(1000 * (time.perf_counter() - started), 1)
        fields = {"file": name, **_fields(reading), "ms": ms}
        click.echo(json.dumps(fields) if as_json else f"{name}: {_in_words(reading, table)}")
        if annotate:
            _save_marked(annotate, Path(name).stem, photo, reading)
    if failures:
        raise click.ClickException("; ".join(failures))


def _expanded(name: str) -> list[str]:
    """The shells of Windows hand a pattern such as `*.jpg` on as it is."""
    return [name] if os.path.lexists(name) else sorted(glob.glob(name)) or [name]  # noqa: PTH207


def _fields(reading: Reading) -> dict[str, Any]:
    return {
        "cards": [str(seen.card) for seen in reading.cards],
        "doubtful": [str(seen.card) for seen in reading.doubtful],
        "unknown": len(reading.unknown),
        "groups": [[str(seen.card) for seen in group] for group in reading.groups],
        "points": reading.points,
        "sure": reading.sure,
        "problems": list(reading.problems),
    }


def _in_words(reading: Reading, table: bool = False) -> str:
    def counted(cards: tuple[SeenCard, ...]) -> str:
        names = " ".join(f"{seen.card}{'?' * seen.doubtful}" for seen in cards)
        return f"{names} = {penalty(seen.card for seen in cards)} points"

    notes = [problem.replace("-", " ") for problem in reading.problems]
    notes += [f"perhaps also {seen.card}" for seen in reading.possible]
    notes += [f"{len(reading.unknown)} unknown and not counted"] * bool(reading.unknown)
    remark = f" ({', '.join(notes)})" if notes else ""
    if not reading.cards:
        return f"no cards {'named' if reading.unknown else 'found'}{remark}"
    if table:
        return "\n  ".join([f"{len(reading.groups)} clusters{remark}", *map(counted, reading.groups)])
    return counted(reading.cards) + remark


def _save_marked(folder: Path, stem: str, photo: Photo, reading: Reading) -> None:
    names = (folder / f"{stem}-read{f'-{copy}' if copy > 1 else ''}.jpg" for copy in count(1))
    with reporting(OSError, about=f"cannot write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        annotated(photo, reading).save(next(name for name in names if not name.exists()), quality=88)


@click.command("watch")
@click.argument("source")
@deck_option
@model_option
@click.option("--json", "as_json", is_flag=True, help="Answer with a line of JSON for each hand.")
def watch_command(source: str, deck: Path | None, model: Path | None, as_json: bool) -> None:
    """Count each hand that is shown in a video file, or to the camera with that number."""

    def say(hand: ShownHand | None) -> None:
        if hand and as_json:
            click.echo(json.dumps({"at": round(hand.at, 2), **_fields(hand.reading)}))
        elif hand:
            click.echo(f"{hand.at:.1f} s: {_in_words(hand.reading)}")

    tracker = Tracker(*reader_and_deck(model, deck))
    try:
        for frame, at in frames(int(source) if source.isdecimal() else Path(source), _FRAMES_A_SECOND):
            say(tracker.see(frame, at).shown)
    except VideoError as error:
        raise click.ClickException(f"{source}: {error}") from error
    finally:
        say(tracker.finish())


@click.command("teach")
@click.argument("photo", type=click.Path(path_type=Path))
@click.argument("card")
@click.option("--deck", required=True, type=click.Path(path_type=Path), help="The file of lessons to add to.")
@model_option
def teach_command(photo: Path, card: str, deck: Path, model: Path | None) -> None:
    """Teach the reader that the one card in PHOTO is CARD, such as W, S or R7."""
    reader, known = reader_and_deck(model, deck if deck.exists() else None)
    try:
        lesson = reader.lesson(photo, Card.parse(card))
    except RuleError as error:
        raise click.ClickException(f"'{card}' is not a card: write W, S, or a number such as R7") from error
    except (PhotoError, LessonError, OSError) as error:
        raise click.ClickException(f"{photo}: {cause_of(error)}") from error
    with reporting(OSError, about=f"cannot write {deck}"):
        known.with_lesson(lesson).save(deck)
    click.echo(f"Learned {lesson.card}. Read with: phase10 read --deck {deck} PHOTO")


@click.command("evaluate")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@deck_option
@model_option
@click.option("--misses", is_flag=True, help="List each misread picture, on stderr.")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def evaluate_command(
    folder: Path, deck: Path | None, model: Path | None, misses: bool, as_json: bool
) -> None:
    """Grade a model on a folder of labelled photos."""
    with reporting(LabelError):
        labels = read_labels(folder)
    (reader, lessons), graded = reader_and_deck(model, deck), []
    for label in labels:
        with reporting(PhotoError, OSError, about=label.path):
            reading = reader.read(label.path, label.is_table, lessons)
        grades = grade(label, reading)
        graded.append((label, grades))
        if misses and not all(part.exact for part in grades):
            read = format_cards(seen.card for seen in reading.cards) + " ?" * len(reading.unknown)
            click.echo(
                f"{label.path.name} has {format_cards(label.cards)}, read as {read or 'no cards'}", err=True
            )
    summary = summarise(graded)
    click.echo(json.dumps(summary) if as_json else _table(summary))


def _table(summary: dict[str, dict[str, float]]) -> str:
    width = max(map(len, summary), default=0)
    lines = [f"{'':{width}} {'n':>5}" + "".join(f"{share:>8}" for share in _SHARES)]
    for name, row in summary.items():
        lines.append(f"{name:{width}} {row['n']:5}" + "".join(f"{row[share]:8.1%}" for share in _SHARES))
    return "\n".join(lines)
