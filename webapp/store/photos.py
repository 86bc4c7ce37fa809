"""Photos, each with what the reader saw and what the table confirmed."""

import json
import secrets
import sqlite3
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorer import Card, Code, RuleError
from scorer.codec import Codec
from vision.reading import Alternative, Reading, SeenCard, Spot, UnknownCard
from webapp.store.database import freeing, writing
from webapp.store.settings import Settings

DEFAULT_CAP_MB = 500
PRIVATE = "own-hand"
"""The kind of photo that shows a hand in the middle of a round. It is never written to the folder."""

_MOST_UNCONFIRMED = 100
_PENDING = ".pending"
"""Ends the name of a file until a transaction has decided whether it stays. No other file is ever removed."""
_MOST_PRIVATE = 16
_PRIVATE_SECONDS = 1800
_LIVE_GAME = "id = ? AND deleted IS NULL"
_COLUMNS = "id, kind, game_id, created, width, height, reading, confirmed"

_CODEC = Codec(
    {
        Card: (str, Card.parse),
        Spot: (astuple, lambda values: Spot(*values)),
        Alternative: (
            lambda one: [one.card and str(one.card), float(one.probability)],
            lambda pair: Alternative(pair[0] and Card.parse(pair[0]), float(pair[1])),
        ),
    },
    version_key="format",
)
"""The stored form of a `Reading` and of a `Confirmed`."""


@dataclass(frozen=True)
class Confirmed:
    """What the table says that a photo shows. A place is a key of `StoredPhoto.places`."""

    hands: Mapping[int, tuple[tuple[int | None, Card], ...]]
    """Each player's cards with their places; a card that was added by hand has none."""
    removed: frozenset[int] = frozenset()
    saved_as: str | None = None
    """The notation of the whole hand, which may lie in several photos. None if that is not known."""

    def renumbered(self, players: Mapping[int, int]) -> "Confirmed":
        return replace(self, hands={players.get(who, who): cards for who, cards in self.hands.items()})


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
        self._pending: list[Path] = []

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
        with self.changing(), writing(self._db):
            if game_id and not self._db.table("games").count_where(_LIVE_GAME, [game_id]):
                raise RuleError(Code.NO_GAME)  # It was deleted while the photo was read.
            self.adopt(StoredPhoto(photo_id, kind, game_id, time.time(), size, reading, ()), jpeg)
        self.delete(*list(self.unconfirmed())[:-_MOST_UNCONFIRMED])
        return photo_id

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps a transaction in which files come or go. Afterwards, just those stay that have a row."""
        try:
            yield
        finally:
            self._settle()

    def adopt(self, photo: StoredPhoto, jpeg: bytes) -> None:
        """Stores a photo under its own id. Call it within `changing`, as `move_in` and `put_aside`."""
        self._folder.mkdir(exist_ok=True)
        about = [photo.id, photo.kind, photo.game_id, photo.created, len(jpeg), *photo.size]
        values = [*about, json.dumps(_CODEC.dump(photo.reading)), _dumped(photo.confirmations)]
        if not self._file(photo.id).exists():
            self._pend(photo.id).write_bytes(jpeg)
        self._db.execute("INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def move_in(self, file: Path) -> None:
        if not self._file(file.stem).exists():
            file.replace(self._pend(file.stem))

    def put_aside(self, photo_ids: Iterable[str]) -> None:
        for photo_id in photo_ids:
            with suppress(FileNotFoundError):
                self._file(photo_id).replace(self._pend(photo_id))

    def recover(self) -> None:
        """At a start: finish what a kill cut off, and drop the secret hands that earlier releases kept."""
        self._pending = list(self._folder.glob(f"*{_PENDING}"))
        self._settle()
        secret = self._db.execute("SELECT id FROM photos WHERE kind = ?", [PRIVATE])
        self.delete(*(photo_id for (photo_id,) in secret))

    def _pend(self, photo_id: str) -> Path:
        self._pending.append(self._file(photo_id).with_suffix(_PENDING))
        return self._pending[-1]

    def _settle(self) -> None:
        while self._pending:
            file = self._pending.pop()
            with suppress(OSError):  # The next start tries again.
                if self._has(file.stem):
                    file.replace(file.with_suffix(".jpg"))
                else:
                    file.unlink()

    def _has(self, photo_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM photos WHERE id = ?", [photo_id]).fetchone())

    def ids(self, game_id: int | None = None) -> list[str]:
        query = "SELECT id FROM photos WHERE game_id = :game OR :game IS NULL"
        return [photo_id for (photo_id,) in self._db.execute(query, {"game": game_id})]

    def unconfirmed(self) -> dict[str, float]:
        """When each was taken, in the order in which they came."""
        return dict(self._db.execute("SELECT id, created FROM photos WHERE confirmed IS NULL ORDER BY rowid"))

    def get(self, photo_id: str) -> StoredPhoto | None:
        held = (
            photo for photo, _, until in tuple(_private) if photo.id == photo_id and time.monotonic() < until
        )
        return next(held, None) or next(iter(self._select("id = ?", [photo_id])), None)

    def find(self, photo_ids: Iterable[str]) -> list[StoredPhoto]:
        """Those of a hand's photos that have not been deleted."""
        return list(filter(None, map(self.get, dict.fromkeys(photo_ids))))

    def recent(self, limit: int, offset: int) -> list[StoredPhoto]:
        return self._select("true ORDER BY created DESC LIMIT ? OFFSET ?", [limit, offset])

    def confirmed(self, game_id: int | None = None) -> list[StoredPhoto]:
        """Those that were confirmed at some time, the newest first."""
        of_game = "game_id = ?" if game_id else "? IS NULL"
        return self._select(f"confirmed IS NOT NULL AND {of_game} ORDER BY created DESC", [game_id])

    def confirm(self, photo_id: str, confirmed: Confirmed, game_id: int | None = None) -> None:
        """Adds a confirmation. At the cap a new photo stays unconfirmed, and so expires."""
        query = "UPDATE photos SET confirmed = ?, game_id = coalesce(?, game_id) WHERE id = ?"
        with writing(self._db):
            if (photo := self.get(photo_id)) and (photo.confirmations or not self.is_full):
                self._db.execute(query, [_dumped([*photo.confirmations, confirmed]), game_id, photo_id])

    def hand_over(self, game_ids: Sequence[int], players: Mapping[int, int]) -> None:
        query = "SELECT id, confirmed FROM photos WHERE game_id IN (SELECT value FROM json_each(?))"
        for photo_id, stored in self._db.execute(query, [json.dumps(game_ids)]).fetchall():
            confirmations = [one.renumbered(players) for one in _loaded(stored)]
            self._db.execute(
                "UPDATE photos SET confirmed = ? WHERE id = ?", [_dumped(confirmations), photo_id]
            )

    def usage(self) -> tuple[int, int]:
        """How many photos there are, and their bytes."""
        count, size = self._db.execute("SELECT count(*), total(bytes) FROM photos").fetchone()
        return count, int(size)

    @property
    def cap_mb(self) -> int:
        return int(self._settings.get("photo-cap-mb", DEFAULT_CAP_MB))

    @property
    def is_full(self) -> bool:
        (size,) = self._db.execute("SELECT total(bytes) FROM photos WHERE confirmed IS NOT NULL").fetchone()
        return bool(size >= self.cap_mb * 1_000_000)

    def set_cap(self, megabytes: int) -> None:
        with freeing(self._db, self._folder.parent):
            self._settings.set("photo-cap-mb", megabytes)

    def beyond_cap(self) -> list[str]:
        """The ids of the oldest photos, for which the cap has no room."""
        query = """SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY created DESC) AS so_far FROM photos)
            WHERE so_far > ?"""
        return [photo_id for (photo_id,) in self._db.execute(query, [self.cap_mb * 1_000_000])]

    def delete(self, *photo_ids: str) -> int:
        """Deletes photos, each file only with its row, and returns how many."""
        if not (known := list(filter(self._has, dict.fromkeys(photo_ids)))):
            return 0
        try:
            with self.changing(), freeing(self._db, self._folder.parent):
                self._db.conn.executemany("DELETE FROM photos WHERE id = ?", zip(known))
                self.put_aside(known)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL or not (half := len(known) // 2):
                raise
            # Deleting many rows takes space, which the first files give.
            self.delete(*known[:half])
            self.delete(*known[half:])
        return len(known)

    def delete_all(self) -> int:
        return self.delete(*self.ids())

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
                _CODEC.load(Reading, json.loads(read)),
                _loaded(label),
            )
            for id, kind, game, made, width, height, read, label in rows
        ]


def _dumped(confirmations: Sequence[Confirmed]) -> str | None:
    return json.dumps(list(map(_CODEC.dump, confirmations))) if confirmations else None


def _loaded(stored: str | None) -> tuple[Confirmed, ...]:
    return tuple(_CODEC.load(Confirmed, one) for one in json.loads(stored or "[]"))
