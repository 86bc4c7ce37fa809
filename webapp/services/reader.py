"""What the app does with the card reader: read a photo, learn a table's cards, and follow a camera.

One reader runs on one thread, which bounds the memory that photos take. Everything else works without it.
"""

import hashlib
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

from scorer import Card
from vision import Deck, Glimpse, Lesson, Problem, Reader, ReaderUnavailableError, Reading, Tracker
from vision.photo import MAX_BYTES, Photo
from vision.reading import SeenCard
from webapp.store import Store, StoredPhoto
from webapp.store.photos import PRIVATE

MOST_WAITING = 10
"""Fewer than the server has threads, so that hands are still saved."""

_Result = TypeVar("_Result")


class QueueFullError(Exception):
    pass


class ReaderQueue:
    def __init__(self, models: Path | None) -> None:
        self._models = models
        self._worker = ThreadPoolExecutor(1, "reader")
        self._counting = threading.Lock()
        self._waiting = 0
        self._reader: Reader | None = None
        self.failure: ReaderUnavailableError | None = None

    def run(self, job: Callable[[Reader], _Result], most_waiting: int = MOST_WAITING) -> _Result:
        """Wait for `job(reader)`. The first job loads the model."""
        if sys.platform == "emscripten":  # There is no thread, and a reader that is missing is on its way.
            self._reader = self._reader or Reader(self._models)
            return job(self._reader)
        with self._counting:
            if self._waiting >= most_waiting:
                raise QueueFullError
            self._waiting += 1
        try:
            return self._worker.submit(lambda: job(self._loaded())).result()
        finally:
            with self._counting:
                self._waiting -= 1

    def _loaded(self) -> Reader:
        try:
            self._reader, self.failure = self._reader or Reader(self._models), None
        except ReaderUnavailableError as error:
            self.failure = error
            raise
        return self._reader


# Photos

KEPT_PIXELS = {"hand": 1600, "check": 1600, PRIVATE: 1600, "table": 3200}
"""On the longer side of the copy that is kept, for each kind of photo."""


@dataclass
class NoCardsError(Exception):
    problems: Sequence[Problem]


def read_photo(store: Store, queue: ReaderQueue, file: IO[bytes], kind: str, game_id: int | None) -> str:
    """Read a photo with every lesson and keep it. Returns its id."""
    deck = Deck(tuple(store.lessons.all().values()))

    def read(reader: Reader) -> tuple[Reading, bytes, tuple[int, int]]:
        photo = Photo(file.read(MAX_BYTES + 1))  # Only now, so that a photo that waits takes no memory.
        return reader.read(photo, kind == "table", deck), photo.jpeg(KEPT_PIXELS[kind]), photo.size

    reading, jpeg, size = queue.run(read)
    if not (reading.groups or reading.unknown):
        raise NoCardsError(reading.problems)
    return _keep(store, jpeg, size, kind, reading, game_id)


def _keep(
    store: Store, jpeg: bytes, size: tuple[int, int], kind: str, reading: Reading, game_id: int | None
) -> str:
    photo_id = store.photos.add(jpeg, size, kind, reading, game_id)
    if reading.new_deck:
        offer_once(store, photo_id)
    return photo_id


# Lessons

_OFFER = "lessons-offered"
"""The setting that names the one photo whose page asks for a wild and a skip."""


@dataclass
class OtherCardError(Exception):
    """The reader is sure that the photo shows this card."""

    card: Card


class NoRoomError(Exception):
    pass


def teach(store: Store, photo: StoredPhoto, place: int, card: Card | None) -> None:
    """Learn from what a person says lies at this place, unless the reader was sure of just that."""
    seen, path, source = photo.places[place], store.photos.path(photo), photo.key(place)
    known = isinstance(seen, SeenCard) and seen.card == card and not seen.doubtful
    if card and not known and seen.spots and path.is_file():
        with suppress(ReaderUnavailableError):  # A refusal would hold up the hand that is sent next.
            store.lessons.keep(source, Lesson.cut(Photo.from_file(path), seen, card))
    else:
        store.lessons.forget(source)


def teach_from_photo(store: Store, queue: ReaderQueue, file: IO[bytes], card: Card) -> str:
    """Learn from a photo of one card. Returns the lesson's source, which a resend shares."""

    def learn(reader: Reader) -> Lesson:
        photo = Photo(file.read(MAX_BYTES + 1))
        lesson = reader.lesson(photo, card)
        for seen in reader.read(photo).cards:
            if seen.card != card and not seen.doubtful:
                raise OtherCardError(seen.card)
        return lesson

    lesson = queue.run(learn)
    source = hashlib.sha256(lesson.picture).hexdigest()[:24]
    if not store.lessons.keep(source, lesson):
        raise NoRoomError
    end_offer(store)
    return source


def offer_once(store: Store, photo_id: str) -> None:
    with store.writing():
        store.settings.set(_OFFER, store.settings.get(_OFFER, photo_id))


def end_offer(store: Store) -> None:
    store.settings.set(_OFFER, "taken")


def is_offered(store: Store, photos: Iterable[StoredPhoto]) -> bool:
    return store.settings.get(_OFFER) in [photo.id for photo in photos]


# The live camera: a tracker for each viewfinder. Only the best frame of each hand is kept.

_MOST_OPEN = 32
_SILENT_SECONDS = 60


@dataclass(frozen=True)
class Frame:
    viewfinder: str
    kind: str
    game_id: int | None
    at: float
    """Seconds by the device's clock."""
    jpeg: bytes


@dataclass
class _Viewfinder:
    tracker: Tracker
    heard: float = 0
    at: float = -1
    photo: str | None = None


class Viewfinders:
    def __init__(self, queue: ReaderQueue) -> None:
        self._queue = queue
        self._open: dict[str, _Viewfinder] = {}
        """The one last heard from is last. Only the reader's jobs change this, and they run one at a time."""

    def see(self, store: Store, frame: Frame) -> tuple[Glimpse, str | None] | None:
        """What is in view, and the photo of the latest hand: again and again, since an answer may get lost.

        None if the frame was dropped, because the reader is busy or has seen a later one.
        """
        deck = Deck(() if frame.viewfinder in self._open else tuple(store.lessons.all().values()))

        def look(reader: Reader) -> tuple[_Viewfinder, Glimpse | None]:
            one = self._open.pop(frame.viewfinder, None) or _Viewfinder(
                Tracker(reader, deck, whole_view=frame.kind == "check", growing=frame.kind == "hand")
            )
            self._heard_from(frame.viewfinder, one)
            if frame.at <= one.at:
                return one, None
            one.at = frame.at
            return one, one.tracker.see(frame.jpeg, frame.at)

        try:
            one, glimpse = self._queue.run(look, most_waiting=1)
        except QueueFullError:
            return None
        if glimpse and (shown := glimpse.shown):
            assert isinstance(shown.frame, bytes)
            best = Photo(shown.frame)
            one.photo = _keep(store, best.jpeg(), best.size, frame.kind, shown.reading, frame.game_id)
        return (glimpse, one.photo) if glimpse else None

    def _heard_from(self, name: str, one: _Viewfinder) -> None:
        one.heard = time.monotonic()
        others = list(self._open.items())[1 - _MOST_OPEN :]
        self._open = {key: other for key, other in others if one.heard - other.heard < _SILENT_SECONDS}
        self._open[name] = one
