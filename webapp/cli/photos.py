"""`phase10 photos`: exports or deletes the photos in the data folder."""

from pathlib import Path

import click

from vision.labels import LABELS_FILE
from webapp.cli import reporting
from webapp.services.labels import export
from webapp.store import Store, StoreError, open_store

_data = click.option("--data", type=click.Path(exists=True, path_type=Path), help="The app's data folder.")


@click.group("photos", no_args_is_help=False)
def photos_command() -> None:
    """Export or delete the photos that were confirmed at the table."""


@photos_command.command("export")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_data
def export_photos(folder: Path, data: Path | None) -> None:
    """Write them to FOLDER with their labels, for `evaluate` and `train`."""
    if (folder / LABELS_FILE).exists():
        raise click.ClickException(f"{folder} already holds a {LABELS_FILE}; choose a new folder")
    with _open(data) as store:
        with reporting(OSError, about=f"cannot write to {folder}"):
            count = export(store, folder)
        if not count:
            raise click.ClickException(f"{store.folder} holds no confirmed photo yet")
    click.echo(f"Photos written to {folder}: {count}")


@photos_command.command("delete")
@_data
@click.confirmation_option(prompt="Delete every saved photo? The scores stay.")
def delete_photos(data: Path | None) -> None:
    """Delete all of them. The scores stay."""
    with _open(data) as store:
        click.echo(f"Photos deleted: {store.photos.delete_all()}")


def _open(data: Path | None) -> Store:
    with reporting(StoreError):
        return open_store(data)
