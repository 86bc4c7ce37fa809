"""Puts a backup in the place of the live data: all of it, or nothing."""

import os
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from webapp.services.backup.archive import OWN_SETTINGS, PHOTOS, pack, unpack
from webapp.services.backup.inspection import attached, copy_rows, vet
from webapp.store import Store

SCRATCH = "restoring-"
ONE_AT_A_TIME = threading.Lock()


def restore(store: Store, file: IO[bytes]) -> Path | None:
    """Returns the backup that was made of the replaced data, if there was any."""
    with ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix=SCRATCH, dir=store.folder) as scratch:
        unpacked, clean = Path(scratch, "unpacked"), Path(scratch, "clean")
        unpack(file, unpacked)
        vet(unpacked, clean)
        photos = {photo.name for photo in (unpacked / PHOTOS).iterdir()}
        try:
            # Under one lock, so that whatever was acknowledged is in the copy that is kept.
            with attached(store, clean), store.writing():
                photos |= photo_files(store)
                kept = _keep_present_data(store, Path(scratch))
                _replace(store, unpacked / PHOTOS)
        finally:
            gone = photos - photo_files(store)
            for unused in (file for file in (store.folder / PHOTOS).iterdir() if file.name in gone):
                with suppress(OSError):  # Windows keeps a file that is being sent. The next start removes it.
                    unused.unlink()
    return kept


def last_replaced(folder: Path) -> Path | None:
    copies = folder.glob("backups/before-restore-*.zip")
    return max(copies, key=lambda copy: copy.stat().st_mtime, default=None)


def _keep_present_data(store: Store, scratch: Path) -> Path | None:
    if not any(
        store.db.table(table).count for table in ("games", "photos", "lessons", "phase_lists", "decisions")
    ):
        return None
    prefix = time.strftime("before-restore-%Y%m%d-%H%M%S-")
    with (
        Store(store.folder) as reading,  # SQLite makes no backup through a connection that is writing.
        tempfile.NamedTemporaryFile(prefix=prefix, suffix=".zip", dir=scratch, delete=False) as file,
    ):
        file.writelines(pack(reading))
        file.flush()
        os.fsync(file.fileno())
    (store.folder / "backups").mkdir(exist_ok=True)
    return Path(file.name).replace(store.folder / "backups" / Path(file.name).name)


def _replace(store: Store, new_photos: Path) -> None:
    """Photos arrive before the commit and go after it, so that a crash leaves no row without its file."""
    for photo in new_photos.iterdir():
        if not (store.folder / PHOTOS / photo.name).exists():
            photo.replace(store.folder / PHOTOS / photo.name)
    own = {key: store.settings.get(key) for key in OWN_SETTINGS}
    copy_rows(store)
    for key, value in own.items():
        store.settings.set(key, value)
    store.settings.set("backed-up", store.games.mark())
    store.settings.touch()


def photo_files(store: Store) -> set[str]:
    return {f"{photo}.jpg" for (photo,) in store.db.execute("SELECT id FROM photos")}
