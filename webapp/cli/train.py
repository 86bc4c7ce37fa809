"""`phase10 train`."""

from pathlib import Path

import click

from vision import ReaderUnavailableError
from vision.recognition.networks import PICTURE_NETWORKS, SHIPPED_MODEL, Networks
from webapp.cli import reporting

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_POSITIVE = click.FloatRange(min=0, min_open=True)
_SHIPPED = "shipped"
_FRESH_RATE, _FINE_RATE = 0.004, 0.0005


@click.command("train")
@click.option(
    "--out",
    default="runs/model",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the model and its checkpoint.",
)
@click.option("--minutes", default=60.0, show_default=True, type=_POSITIVE, help="The time budget.")
@click.option("--steps", type=click.IntRange(min=1), help="Take this many steps, however long they last.")
@click.option("--seed", default=0, show_default=True, help="With --steps, one seed gives one model.")
@click.option(
    "--faces", multiple=True, type=_FOLDER, help="Pictures of a deck's cards, or a folder of decks."
)
@click.option(
    "--packs", multiple=True, type=_FOLDER, help="Pictures of whole packs of ordinary playing cards."
)
@click.option("--backgrounds", multiple=True, type=_FOLDER, help="Pictures of tables and rooms.")
@click.option("--photos", type=_FOLDER, help="Labelled photos to learn from. Starts from the shipped model.")
@click.option("--from", "start", metavar="FOLDER", help=f"Start from this model, or from '{_SHIPPED}'.")
@click.option("--rate", type=_POSITIVE, help=f"Learning rate: {_FRESH_RATE}, or {_FINE_RATE} from a model.")
@click.option("--threads", default=1, show_default=True, type=click.IntRange(min=1), help="CPU cores to use.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint in --out.")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(PICTURE_NETWORKS),
    help="Train this network, and leave the others as they are. Starts from the shipped model.",
)
@click.option(
    "--judges", type=click.IntRange(min=1), help="Then train the grouping anew, on this many scenes."
)
def train_command(
    out: Path,
    minutes: float,
    steps: int | None,
    seed: int,
    faces: tuple[Path, ...],
    packs: tuple[Path, ...],
    backgrounds: tuple[Path, ...],
    photos: Path | None,
    start: str | None,
    rate: float | None,
    threads: int,
    resume: bool,
    only: tuple[str, ...],
    judges: int | None,
) -> None:
    """Draw scenes, train the card reader on them, and export it."""
    try:
        from vision.training.trainer import CHECKPOINT_FILE, Run, train
    except ImportError as error:
        raise click.ClickException(
            f"training needs the train extra (pip install '.[train]'): {error}"
        ) from error
    from vision.training.grouping import train_grouping
    from vision.training.inputs import TrainingInputError, picture_files, read_picture
    from vision.training.own_photos import own_scenes
    from vision.training.scenes.ordinary_decks import Pack
    from vision.training.scenes.plans import Material
    from vision.training.scenes.printed_decks import printed_decks

    if (out / CHECKPOINT_FILE).exists() and not resume:
        raise click.ClickException(f"{out} holds an earlier run: add --resume, or choose another --out")
    start = start or (_SHIPPED if photos or only else None)
    start_from = SHIPPED_MODEL if start == _SHIPPED else Path(start) if start else None
    rate = rate or (_FINE_RATE if start_from else _FRESH_RATE)
    with reporting(TrainingInputError, ReaderUnavailableError, OSError):
        material = Material(
            [deck for folder in faces for deck in printed_decks(folder)],
            [read_picture(file) for folder in backgrounds for file in picture_files(folder)],
            [Pack(file) for folder in packs for file in picture_files(folder)],
        )
        own = own_scenes(photos, Networks(start_from)) if photos and start_from else []
        taken = train(Run(out, minutes, steps, seed, rate, threads, start_from, resume, only), material, own)
        if judges:
            train_grouping(out, material, judges, seed)
    click.echo(f"Trained for {taken} steps. Use the model with: phase10 serve --model {out}")
