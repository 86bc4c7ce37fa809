"""Puts a backup in the place of the live data: all of it, or nothing. What it replaces is kept as a copy."""

import os
import tempfile
import threading
import time
from pathlib import Path
from typing import IO

from webapp.services.backup.archive import PHOTOS, pack, unpack
from webapp.store import Store, backups

SCRATCH = "restoring-"
ONE_AT_A_TIME = threading.Lock()


def restore(store: Store, file: IO[bytes]) -> Path | None:
    """Returns the copy of what was replaced. There is none if that was nothing, or the very same."""
    with ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix=SCRATCH, dir=store.folder) as scratch:
        arriving = Path(scratch, "arriving")
        unpack(file, arriving)
        # Under one lock, so that whatever was acknowledged is in the copy.
        with backups.attached(store, arriving), store.photos.changing(), store.writing():
            before, photos = backups.digest(store), set(store.photos.ids())
            copy = _packed(store, Path(scratch)) if before else None
            backups.replace_rows(store)
            for photo in (arriving / PHOTOS).iterdir():
                store.photos.move_in(photo)
            store.photos.put_aside(photos - set(store.photos.ids()))
            if not copy or backups.digest(store) == before:
                return None
            (store.folder / "backups").mkdir(exist_ok=True)
            return copy.replace(store.folder / "backups" / copy.name)


def copies(folder: Path) -> list[Path]:
    """What the app has kept from before an upgrade or a restore, the latest first."""
    return sorted(folder.glob("backups/before-*"), key=lambda copy: -copy.stat().st_mtime)


def last_replaced(folder: Path) -> Path | None:
    return next((copy for copy in copies(folder) if copy.suffix == ".zip"), None)


def delete_copies(store: Store, names: list[str]) -> None:
    for copy in copies(store.folder):
        if copy.name in names:
            copy.unlink(missing_ok=True)
    store.settings.touch()


def _packed(store: Store, scratch: Path) -> Path:
    prefix = time.strftime("before-restore-%Y%m%d-%H%M%S-")
    with (
        Store(store.folder) as reading,  # SQLite makes no backup through a connection that is writing.
        tempfile.NamedTemporaryFile(prefix=prefix, suffix=".zip", dir=scratch, delete=False) as file,
    ):
        file.writelines(pack(reading))
        file.flush()
        os.fsync(file.fileno())
    return Path(file.name)
