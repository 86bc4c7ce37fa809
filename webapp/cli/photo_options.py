"""What the commands that read photos have in common."""

from pathlib import Path

import click

from vision import Deck, LessonError, Reader, ReaderUnavailableError

model_option = click.option(
    "--model",
    type=click.Path(path_type=Path),
    help="A folder from `phase10 train`, in place of the shipped model.",
)
deck_option = click.option("--deck", type=click.Path(path_type=Path), help="Lessons from `phase10 teach`.")


def deck_or_exit(path: Path | None) -> Deck:
    try:
        return Deck.load(path) if path else Deck()
    except (LessonError, OSError) as error:
        raise click.ClickException(f"{path}: {cause_of(error)}") from error


def reader_or_exit(model: Path | None) -> Reader:
    try:
        return Reader(model)
    except ReaderUnavailableError as error:
        raise click.ClickException(str(error)) from error


def reader_and_deck(model: Path | None, deck: Path | None) -> tuple[Reader, Deck]:
    lessons = deck_or_exit(deck)
    return reader_or_exit(model), lessons


def cause_of(error: Exception) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)
