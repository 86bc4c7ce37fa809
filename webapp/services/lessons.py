"""Teaching the reader a table's own cards."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from scorer import Card
from vision import Lesson, Reader, ReaderUnavailableError
from vision.photo import MAX_BYTES, Photo
from vision.reading import SeenCard
from webapp.services.reader_queue import ReaderQueue
from webapp.store import Store, StoredPhoto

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


def show(store: Store, queue: ReaderQueue, file: IO[bytes], card: Card) -> str:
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
