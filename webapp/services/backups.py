"""The backup file, a zip of a manifest, the database and the photos, and restoring from one.

A restore replaces all of the live data or nothing, and keeps a copy of what it replaced.
"""

import io
import json
import os
import re
import shutil
import sqlite3
import tempfile
import threading
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from scorer import Code, RuleError
from webapp.store import DATABASE, Store, StoreError, backups, explain_failure

VERSION = 1
MAX_BACKUP_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_FILES = 100_000

PHOTOS = "photos"
_PHOTO_NAME = re.compile(rf"{PHOTOS}/[0-9a-f]{{1,64}}\.jpg")

_MANIFEST = "phase10-backup.json"
_MAX_MANIFEST_BYTES = 10_000
_ESCAPING = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)")
# Python unpacks the other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


class BackupError(Exception):
    """`code` is one of: not-a-backup, damaged, newer, too-large, gone."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def pack(store: Store) -> Iterator[bytes]:
    """The backup, piece by piece. The store may close as soon as this returns."""
    database, photos = backups.image(store)
    names = (f"{PHOTOS}/{photo}.jpg" for photo in photos)
    return _zipped(database, store.folder, filter(_PHOTO_NAME.fullmatch, names))


class _Pipe(io.BytesIO):
    """A zip is written straight through where it cannot ask for the position."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.truncate(self.seek(0))
        return written


def _zipped(database: bytes, folder: Path, photos: Iterable[str]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"version": VERSION, "created": int(time.time())}))
        archive.writestr(DATABASE, database)
        for name in photos:
            try:
                archive.writestr(name, (folder / name).read_bytes(), compresslevel=0)
            except FileNotFoundError:
                continue  # Deleted since the snapshot.
            yield pipe.drain()
    yield pipe.drain()


def unpack(file: IO[bytes], folder: Path) -> None:
    """Make a new data folder of a backup. Its database is rebuilt, and every game in it replayed."""
    untrusted = folder / "untrusted"
    _extract(file, untrusted)
    try:
        backups.rebuild(untrusted, folder)
    except (StoreError, sqlite3.Error) as error:
        failure = explain_failure(error, folder)
        if failure and failure.code in ("full", "failing"):
            raise
        raise BackupError("newer" if failure and failure.code == "newer" else "damaged") from error
    except _UNREADABLE as error:
        newer = isinstance(error, RuleError) and error.reason.code is Code.DATA_NEWER
        raise BackupError("newer" if newer else "damaged") from error
    for photo in (untrusted / PHOTOS).iterdir():
        photo.replace(folder / PHOTOS / photo.name)
    shutil.rmtree(untrusted)


def _extract(file: IO[bytes], folder: Path) -> None:
    """Write the database and the photos, and nothing else, into an empty folder."""
    file.seek(0)
    looks_like_zip = file.read(2) == b"PK"
    try:
        with zipfile.ZipFile(file) as archive:
            (folder / PHOTOS).mkdir(parents=True)
            for name, member in _contents(archive).items():
                with archive.open(member) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except _ZIP_FAULTS as error:
        raise BackupError("damaged" if looks_like_zip else "not-a-backup") from error


def _contents(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members = archive.infolist()
    # Reading stops at a member's stated size, so these sizes bound what is written.
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise BackupError("too-large")
    # Some browsers unzip a download; zipped again, it lies in a folder.
    manifest = next((member for member in members if member.filename.split("/")[-1] == _MANIFEST), None)
    if manifest is None:
        raise BackupError("not-a-backup")
    for member in members:
        if (
            _ESCAPING.search(member.filename)
            or member.compress_type not in _METHODS
            or member.header_offset < 0
        ):
            raise BackupError("damaged")
    _check_version(archive, manifest)
    root = manifest.filename.removesuffix(_MANIFEST)
    named = {member.filename.removeprefix(root): member for member in members}
    if DATABASE not in named:
        raise BackupError("damaged")
    return {name: member for name, member in named.items() if name == DATABASE or _PHOTO_NAME.fullmatch(name)}


def _check_version(archive: zipfile.ZipFile, manifest: zipfile.ZipInfo) -> None:
    with archive.open(manifest) as file:
        stated = json.loads(file.read(_MAX_MANIFEST_BYTES))
    version = stated.get("version") if isinstance(stated, dict) else None
    if not isinstance(version, int):
        raise BackupError("damaged")
    if version > VERSION:
        raise BackupError("newer")


# Restoring

SCRATCH = "restoring-"
ONE_AT_A_TIME = threading.Lock()


def restore(store: Store, file: IO[bytes]) -> Path | None:
    """Replaces the live data. Returns the copy of what was replaced, unless that was nothing or the same."""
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
