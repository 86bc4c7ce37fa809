"""Photos, each with what was read and what the table confirmed."""

import json
import secrets
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorer import Code, RuleError
from vision.reading import Reading, SeenCard, UnknownCard
from webapp.store.readings import Confirmed, dump_confirmed, dump_reading, load_confirmations, load_reading
from webapp.store.reserve import freeing
from webapp.store.settings import Settings
from webapp.store.sqlite import writing

DEFAULT_CAP_MB = 500
PRIVATE = "own-hand"
"""The kind of photo that shows a hand in the middle of a round. It is never written to the folder."""

_UNCONFIRMED_SECONDS = 24 * 3600
_MOST_PRIVATE = 16
_PRIVATE_SECONDS = 1800
_LIVE_GAME = "id = ? AND deleted IS NULL"
_COLUMNS = "id, kind, game_id, created, width, height, reading, confirmed"


@dataclass(frozen=True)
class StoredPhoto:
    id: str
    kind: str
    game_id: int | None
    created: float
    size: tuple[int, int]
    reading: Reading
    confirmations: tuple[Confirmed, ...]
    """The oldest first. Earlier ones are kept, since an undo can bring their hand back."""

    @cached_property
    def confirmed(self) -> Confirmed | None:
        """The last word about each hand in it. Only a photo of the table shows more than one."""
        counted = self.confirmations if self.kind == "table" else self.confirmations[-1:]
        hands = {player: cards for one in counted for player, cards in one.hands.items()}
        removed = frozenset(place for one in counted for place in one.removed)
        held = {place for cards in hands.values() for place, _ in cards}
        return Confirmed(hands, removed - held) if counted else None

    @cached_property
    def places(self) -> dict[int, SeenCard | UnknownCard]:
        """The reading's cards, followed by its possible cards and its unknown ones."""
        return dict(enumerate(self.reading.cards + self.reading.possible + self.reading.unknown))

    @property
    def unknown(self) -> list[int]:
        return [place for place, seen in self.places.items() if isinstance(seen, UnknownCard)]

    def key(self, place: int) -> str:
        return f"{self.id}-{place}"


_private: deque[tuple[StoredPhoto, bytes, float]] = deque(maxlen=_MOST_PRIVATE)
"""The latest private photos, each with the time until which its id opens it."""


class Photos:
    def __init__(self, db: Database, folder: Path, settings: Settings) -> None:
        self._db = db
        self._folder = folder
        self._settings = settings

    def path(self, photo: StoredPhoto) -> Path:
        return self._file(photo.id)

    def jpeg(self, photo: StoredPhoto) -> bytes | None:
        if photo.kind == PRIVATE:
            return next((jpeg for held, jpeg, _ in tuple(_private) if held is photo), None)
        return self.path(photo).read_bytes() if self.path(photo).is_file() else None

    def add(
        self, jpeg: bytes, size: tuple[int, int], kind: str, reading: Reading, game_id: int | None
    ) -> str:
        photo_id = secrets.token_hex(12)
        if kind == PRIVATE:
            photo = StoredPhoto(photo_id, kind, game_id, time.time(), size, reading, ())
            _private.append((photo, jpeg, time.monotonic() + _PRIVATE_SECONDS))
            return photo_id
        values = [photo_id, kind, game_id, time.time(), len(jpeg), *size, json.dumps(dump_reading(reading))]
        try:
            self._folder.mkdir(exist_ok=True)
            self._file(photo_id).write_bytes(jpeg)
            with writing(self._db):
                if game_id and not self._db.table("games").count_where(_LIVE_GAME, [game_id]):
                    raise RuleError(Code.NO_GAME)  # It was deleted while the photo was read.
                self._db.execute("INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", values)
        except BaseException:
            self._file(photo_id).unlink(missing_ok=True)
            raise
        self._trim(spare=photo_id)
        return photo_id

    def adopt(self, photo: StoredPhoto, jpeg: bytes) -> None:
        """From another data folder. If the transaction fails, the next start removes the file."""
        if not self.get(photo.id):
            self._file(photo.id).write_bytes(jpeg)
        about = [photo.id, photo.kind, photo.game_id, photo.created, len(jpeg), *photo.size]
        values = [*about, json.dumps(dump_reading(photo.reading)), _dumped(photo.confirmations)]
        with writing(self._db):
            self._db.execute("INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def get(self, photo_id: str) -> StoredPhoto | None:
        held = (
            photo for photo, _, until in tuple(_private) if photo.id == photo_id and time.monotonic() < until
        )
        return next(held, None) or next(iter(self._select("id = ?", [photo_id])), None)

    def find(self, photo_ids: Iterable[str]) -> list[StoredPhoto]:
        """Those of a hand's photos that have not been deleted."""
        return list(filter(None, map(self.get, dict.fromkeys(photo_ids))))

    def recent(self, limit: int, offset: int) -> list[StoredPhoto]:
        return self._select("kind != ? ORDER BY created DESC LIMIT ? OFFSET ?", [PRIVATE, limit, offset])

    def confirmed(self, game_id: int | None = None) -> list[StoredPhoto]:
        """Those that were confirmed at some time, the newest first."""
        of_game = "game_id = ?" if game_id else "? IS NULL"
        return self._select(f"confirmed IS NOT NULL AND {of_game} ORDER BY created DESC", [game_id])

    def confirm(self, photo_id: str, confirmed: Confirmed, game_id: int | None = None) -> None:
        query = "UPDATE photos SET confirmed = ?, game_id = coalesce(?, game_id) WHERE id = ?"
        with writing(self._db):
            if photo := self.get(photo_id):
                self._db.execute(query, [_dumped([*photo.confirmations, confirmed]), game_id, photo_id])

    def keep_only(self, photo_id: str, confirmations: Sequence[Confirmed]) -> None:
        query = "UPDATE photos SET confirmed = ? WHERE id = ?"
        with freeing(self._db, self._folder.parent):
            self._db.execute(query, [_dumped(confirmations), photo_id])

    def usage(self) -> tuple[int, int]:
        """How many photos there are, and their bytes."""
        count, size = self._db.execute("SELECT count(*), total(bytes) FROM photos").fetchone()
        return count, int(size)

    @property
    def cap_mb(self) -> int:
        return int(self._settings.get("photo-cap-mb", DEFAULT_CAP_MB))

    def set_cap(self, megabytes: int) -> None:
        with freeing(self._db, self._folder.parent):
            self._settings.set("photo-cap-mb", megabytes)
        self._trim()

    def delete(self, *photo_ids: str) -> int:
        """The files go first: on a full disk, deleting many rows needs their space."""
        query = "SELECT 1 FROM photos WHERE id = ?"
        with freeing(self._db, self._folder.parent):
            deleted = {photo_id for photo_id in photo_ids if self._db.execute(query, [photo_id]).fetchone()}
            for photo_id in deleted:
                self._file(photo_id).unlink(missing_ok=True)
            self._db.conn.executemany("DELETE FROM photos WHERE id = ?", zip(deleted))
        return len(deleted)

    def delete_all(self) -> int:
        return self.delete(*(photo_id for (photo_id,) in self._db.execute("SELECT id FROM photos")))

    def _trim(self, spare: str = "") -> None:
        """Drop what nobody confirmed within a day, then the oldest photos beyond the cap."""
        query = """
            SELECT id FROM (
                SELECT id, created, confirmed, sum(bytes) OVER (ORDER BY created DESC) AS so_far FROM photos
            ) WHERE id != ? AND (so_far > ? OR (confirmed IS NULL AND created < ?))"""
        values = [spare, self.cap_mb * 1_000_000, time.time() - _UNCONFIRMED_SECONDS]
        if surplus := [photo_id for (photo_id,) in self._db.execute(query, values)]:
            self.delete(*surplus)

    def _file(self, photo_id: str) -> Path:
        # A restored database is outside input: its ids must not lead out of the folder.
        return self._folder / Path(f"{photo_id}.jpg").name

    def _select(self, where: str, values: list[Any]) -> list[StoredPhoto]:
        rows = self._db.execute(f"SELECT {_COLUMNS} FROM photos WHERE {where}", values)
        return [
            StoredPhoto(
                id,
                kind,
                game,
                made,
                (width, height),
                load_reading(json.loads(read)),
                load_confirmations(json.loads(label)) if label else (),
            )
            for id, kind, game, made, width, height, read, label in rows
        ]


def _dumped(confirmations: Sequence[Confirmed]) -> str | None:
    return json.dumps(list(map(dump_confirmed, confirmations))) if confirmations else None
